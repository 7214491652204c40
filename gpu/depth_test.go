package gpu_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spokes/spokes/core/rgb"
	"github.com/spokes/spokes/gpu"
	"github.com/spokes/spokes/gpu/gputest"
)

// A GPU keeps a coarse summary of a depth texture, which a write must not leave stale.
func TestDrawsAreTestedAgainstWrittenDepth(t *testing.T) {
	const side = 128
	r := newRig(t, gpu.Options{})
	for name, before := range map[string]func(*gpu.Frame, gpu.Target){
		"untouched":    func(*gpu.Frame, gpu.Target) {},
		"cleared far":  func(f *gpu.Frame, to gpu.Target) { f.Clear(f.Depth(to), rgb.Color{}) },
		"cleared near": func(f *gpu.Frame, to gpu.Target) { f.Clear(f.Depth(to), rgb.White) },
		"drawn to": func(f *gpu.Frame, to gpu.Target) {
			f.Clear(f.Depth(to), rgb.Color{})
			r.paintWithDepth(f, to, false, cover{tint: [4]float32{0, 0, 0, 1}, depth: 0.9})
		},
	} {
		for i := range 8 {
			first, readOnly, whole := i&1 != 0, i&2 != 0, i&4 != 0
			t.Run(fmt.Sprintf("%s, first frame %v, read-only %v, whole %v", name, first, readOnly, whole), func(t *testing.T) {
				to := r.target(gpu.TargetOptions{Width: side, Height: side})
				if !first {
					r.draw(func(f *gpu.Frame) { f.Depth(to) })
				}
				near, far := slices.Repeat([]float32{0.75}, side*side/2), slices.Repeat([]float32{0.25}, side*side/2)
				gputest.Draw(t, r.Device, func(f *gpu.Frame) {
					before(f, to)
					if whole {
						f.WriteTexture(f.Depth(to), image.Rectangle{}, gpu.SliceBytes(slices.Concat(near, far)))
					} else {
						f.WriteTexture(f.Depth(to), image.Rect(0, 0, side, side/2), gpu.SliceBytes(near))
						f.WriteTexture(f.Depth(to), image.Rect(0, side/2, side, side), gpu.SliceBytes(far))
					}
					f.Clear(to.Texture(), rgb.Black)
					r.paintWithDepth(f, to, readOnly, cover{tint: [4]float32{1, 0, 0, 1}, depth: 0.5})
				})
				got, err := r.Snapshot(to.Texture())
				require.NoError(t, err)
				require.Equal(t, []color.RGBA{black, red}, []color.RGBA{got.RGBAAt(side/2, side/4), got.RGBAAt(side/2, 3*side/4)})
			})
		}
	}
}

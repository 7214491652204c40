// Package fxtest gives tests a view whose light and depth they write and read as
// numbers, with no renderer.
package fxtest

import (
	"encoding/binary"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/spokes/spokes/gpu"
	"github.com/spokes/spokes/gpu/gputest"
	"github.com/spokes/spokes/internal/pack"
	"github.com/spokes/spokes/scene/mirror"
)

// A Rig is a device and a view, closed when the test ends.
type Rig struct {
	*testing.T
	Device *gpu.Device
	View   *mirror.View

	// Light and Distance say what each pixel starts as. Nil means opaque black, and
	// a distance of zero the background. Distances are along the camera's axis.
	Light    func(x, y int) mgl32.Vec4
	Distance func(x, y int) float32
}

// New returns a rig whose view, like its screen, has this size.
func New(t *testing.T, width, height int) *Rig {
	dev := gputest.Open(t, gpu.Options{Width: width, Height: height})
	tables := mirror.New(dev)
	t.Cleanup(tables.Close)
	view := tables.NewView(mirror.ViewOptions{})
	return &Rig{T: t, Device: dev, View: view}
}

// Draw fills the view in, records a frame, and returns the view's picture.
func (r *Rig) Draw(record func(*gpu.Frame)) Picture {
	r.Helper()
	frame, size := r.Device.Begin(), r.View.Size()
	r.fill(frame)
	record(frame)
	asked := frame.ReadTexture(r.View.Target().Texture(), image.Rectangle{})
	require.NoError(r, frame.Present())
	halves, err := r.Device.Collect(nil, asked)
	require.NoError(r, err)
	p := Picture{size.X, make([]mgl32.Vec4, size.X*size.Y)}
	for i := range 4 * len(p.Pixels) {
		p.Pixels[i/4][i%4] = pack.FromHalf(binary.LittleEndian.Uint16(halves[2*i:]))
	}
	return p
}

func (r *Rig) fill(frame *gpu.Frame) {
	size := r.View.Size()
	_, projection := r.View.Lens()
	light, depth := make([]uint32, 0, 2*size.X*size.Y), make([]float32, size.X*size.Y)
	for i := range depth {
		x, y, c := i%size.X, i/size.X, mgl32.Vec4{3: 1}
		if r.Light != nil {
			c = r.Light(x, y)
		}
		light = append(light, pack.Halves(c[0], c[1]), pack.Halves(c[2], c[3]))
		if r.Distance != nil && r.Distance(x, y) > 0 {
			clip := projection.Mul4x1(mgl32.Vec4{0, 0, -r.Distance(x, y), 1})
			depth[i] = clip[2] / clip[3]
		}
	}
	frame.WriteTexture(r.View.Target().Texture(), image.Rectangle{}, gpu.SliceBytes(light))
	frame.WriteTexture(frame.Depth(r.View.Target()), image.Rectangle{}, gpu.SliceBytes(depth))
}

// Fails records a frame, and returns its error.
func (r *Rig) Fails(record func(*gpu.Frame)) error {
	frame := r.Device.Begin()
	record(frame)
	return frame.Present()
}

// Allocations returns those of a steady frame.
func (r *Rig) Allocations(record func(*gpu.Frame)) float64 {
	loop := func() {
		if err := r.Fails(record); err != nil {
			r.Fatal(err)
		}
	}
	for range 20 {
		loop()
	}
	return testing.AllocsPerRun(10, loop)
}

// Held returns the bytes of the resources that have a label.
func (r *Rig) Held(label string) (bytes int) {
	for _, resource := range r.Device.AppendResources(nil) {
		if resource.Label == label {
			bytes += resource.Bytes
		}
	}
	return bytes
}

// Gray returns an opaque grey.
func Gray(light float32) mgl32.Vec4 { return mgl32.Vec4{light, light, light, 1} }

// A Picture is rows of premultiplied linear light.
type Picture struct {
	Width  int
	Pixels []mgl32.Vec4
}

// At returns a pixel.
func (p Picture) At(x, y int) mgl32.Vec4 { return p.Pixels[y*p.Width+x] }

// Moments returns the sum of the red, its middle, and its variance each way.
func (p Picture) Moments() (sum float64, middle, variance [2]float64) {
	for i, c := range p.Pixels {
		sum += float64(c[0])
		for axis, at := range [2]float64{float64(i%p.Width) + 0.5, float64(i/p.Width) + 0.5} {
			middle[axis] += float64(c[0]) * at
			variance[axis] += float64(c[0]) * at * at
		}
	}
	for axis := range middle {
		middle[axis] /= sum
		variance[axis] = variance[axis]/sum - middle[axis]*middle[axis]
	}
	return sum, middle, variance
}

// Match fails the test at the first pixel that is further than within from want.
func (p Picture) Match(t *testing.T, within float32, want func(x, y int) mgl32.Vec4) {
	t.Helper()
	for i, got := range p.Pixels {
		x, y := i%p.Width, i/p.Width
		for _, off := range got.Sub(want(x, y)) {
			if !(mgl32.Abs(off) <= within) {
				t.Fatalf("pixel (%d, %d) is %v, and should be within %v of %v", x, y, got, within, want(x, y))
			}
		}
	}
}

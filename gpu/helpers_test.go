package gpu_test

//go:generate go run ./cmd/spirv testdata

import (
	_ "embed"
	"image"
	"image/color"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spokes/spokes/gpu"
	"github.com/spokes/spokes/gpu/gputest"
)

var (
	//go:embed testdata/cover.vert.spv
	coverVert []byte
	//go:embed testdata/texture.frag.spv
	textureFrag []byte
	//go:embed testdata/step.comp.spv
	stepComp []byte
	//go:embed testdata/paint.comp.spv
	paintComp []byte
)

var (
	black = color.RGBA{0, 0, 0, 255}
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
)

// cover is what the covering shaders are pushed.
type cover struct {
	tint         [4]float32
	ref          gpu.Ref
	level, depth float32
}

func plain(t gpu.Texture) cover { return cover{tint: [4]float32{1, 1, 1, 1}, ref: t.Ref()} }

// A rig is a small device, and makes resources that go when the test ends.
type rig struct {
	*gpu.Device
	t    *testing.T
	copy gpu.Pipeline
}

func newRig(t *testing.T, o gpu.Options) *rig {
	t.Helper()
	o.Width, o.Height = 8, 8
	r := &rig{Device: gputest.Open(t, o), t: t}
	r.copy = r.pipeline(gpu.PipelineOptions{})
	return r
}

func keep[R gpu.Resource](r *rig) func(R, error) R {
	return func(resource R, err error) R {
		r.t.Helper()
		require.NoError(r.t, err)
		r.t.Cleanup(func() { r.Release(resource) })
		return resource
	}
}

func (r *rig) pipeline(o gpu.PipelineOptions) gpu.Pipeline {
	if o.Compute == nil {
		o.Vertex, o.Fragment = coverVert, textureFrag
	}
	return keep[gpu.Pipeline](r)(r.NewPipeline(o))
}

func (r *rig) texture(o gpu.TextureOptions) gpu.Texture { return keep[gpu.Texture](r)(r.NewTexture(o)) }
func (r *rig) buffer(o gpu.BufferOptions) gpu.Buffer    { return keep[gpu.Buffer](r)(r.NewBuffer(o)) }
func (r *rig) target(o gpu.TargetOptions) gpu.Target    { return keep[gpu.Target](r)(r.NewTarget(o)) }

func filled(side int, c color.RGBA) gpu.TextureOptions {
	pixels := make([]color.RGBA, side*side)
	for i := range pixels {
		pixels[i] = c
	}
	return gpu.TextureOptions{Width: side, Height: side, Pixels: gpu.SliceBytes(pixels)}
}

func paint(f *gpu.Frame, to gpu.Target, p gpu.Pipeline, c cover) {
	pass := f.Render("paint", gpu.RenderOptions{Color: []gpu.Texture{to.Texture()}})
	pass.Use(p)
	pass.Push(gpu.Bytes(&c))
	pass.Draw(3, 1)
	pass.End()
}

// paintWithDepth draws the covers in one pass, tested against the target's depth.
func (r *rig) paintWithDepth(f *gpu.Frame, to gpu.Target, readOnly bool, covers ...cover) {
	pass := f.Render("depth", gpu.RenderOptions{Color: []gpu.Texture{to.Texture()}, Depth: f.Depth(to), ReadOnlyDepth: readOnly})
	pass.Use(r.copy)
	for _, c := range covers {
		pass.Push(gpu.Bytes(&c))
		pass.Draw(3, 1)
	}
	pass.End()
}

// show runs a frame, within the upload budget, that covers the screen with c.
func (r *rig) show(c cover) *image.RGBA {
	r.t.Helper()
	f := r.Begin()
	paint(f, f.Screen(), r.copy, c)
	require.NoError(r.t, f.Present())
	img, err := r.Snapshot(r.Screen().Texture())
	require.NoError(r.t, err)
	return img
}

func (r *rig) draw(record func(*gpu.Frame)) *image.RGBA {
	r.t.Helper()
	return gputest.Draw(r.t, r.Device, record)
}

func requireNear(t *testing.T, want, got color.RGBA) {
	t.Helper()
	require.InDeltaSlice(t, []uint8{want.R, want.G, want.B, want.A}, []uint8{got.R, got.G, got.B, got.A}, 1.5, "got %v, want %v", got, want)
}

// skipUnderRace is for counts of allocations, since the race detector empties
// the sync.Pool that each call into C uses.
func skipUnderRace(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector allocates")
	}
}

package gpu_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spokes/spokes/core/rgb"
	"github.com/spokes/spokes/gpu"
)

func TestScreenStartsEachFrameBlack(t *testing.T) {
	r := newRig(t, gpu.Options{})
	r.show(plain(gpu.Texture{}))
	img := r.draw(func(f *gpu.Frame) {
		pass := f.Render("corner", gpu.RenderOptions{Color: []gpu.Texture{f.Screen().Texture()}})
		pass.Use(r.copy)
		pass.Push(gpu.Bytes(new(plain(gpu.Texture{}))))
		pass.SetViewport(image.Rect(4, 0, 12, 8))
		pass.SetClip(image.Rect(-5, 2, 99, 99))
		pass.Draw(3, 1)
		pass.End()
	})
	require.Equal(t, []color.RGBA{white, black, black}, []color.RGBA{img.RGBAAt(7, 7), img.RGBAAt(7, 1), img.RGBAAt(0, 7)})
	require.Equal(t, black, r.draw(func(*gpu.Frame) {}).RGBAAt(7, 7))
}

func TestBlendModes(t *testing.T) {
	r := newRig(t, gpu.Options{})
	const src, alpha, dst = 0.2, 0.4, 0.6
	for blend, want := range map[gpu.Blend][2]float32{
		gpu.BlendReplace:  {src, alpha},
		gpu.BlendOver:     {src + dst*(1-alpha), 1},
		gpu.BlendAdd:      {src + dst, 1},
		gpu.BlendSubtract: {dst - src, 1},
		gpu.BlendMultiply: {src*dst + dst*(1-alpha), 1},
		gpu.BlendScreen:   {src + dst - src*dst, 1},
		gpu.BlendErase:    {dst * (1 - alpha), 1 - alpha},
	} {
		p := r.pipeline(gpu.PipelineOptions{Blend: blend})
		requireNear(t, color.RGBA{R: uint8(255*want[0] + 0.5), A: uint8(255*want[1] + 0.5)}, r.draw(func(f *gpu.Frame) {
			f.Clear(f.Screen().Texture(), rgb.Color{R: dst, A: 1})
			paint(f, f.Screen(), p, cover{tint: [4]float32{src, 0, 0, alpha}})
		}).RGBAAt(0, 0))
	}
}

func TestDepthIsReversedAndCanBeSampledWhileTested(t *testing.T) {
	r := newRig(t, gpu.Options{})
	require.Equal(t, red, r.draw(func(f *gpu.Frame) {
		r.paintWithDepth(f, f.Screen(), false, cover{tint: [4]float32{1, 0, 0, 1}, depth: 0.5}, cover{tint: [4]float32{0, 1, 0, 1}, depth: 0.25})
	}).RGBAAt(0, 0))
	require.InDelta(t, 188, r.draw(func(f *gpu.Frame) {
		c := plain(f.Depth(f.Screen()))
		c.ref, c.depth = c.ref.With(gpu.Sampler{NearestMag: true, NearestMin: true}), 0.75
		r.paintWithDepth(f, f.Screen(), true, cover{depth: 1}, c) // had the first written depth, it would hide the second
	}).RGBAAt(0, 0).R, 1)
}

type step struct {
	from, to gpu.Address
	count, _ uint32
}

// Each step reads what other workgroups wrote in the one before, so on a real
// GPU a missing barrier gives wrong numbers.
func TestComputeStepsSeeEachOther(t *testing.T) {
	const n, rounds = 200_000, 6
	r := newRig(t, gpu.Options{})
	want := make([]uint32, n)
	for i := range want {
		want[i] = uint32(i)
	}
	p := r.pipeline(gpu.PipelineOptions{Compute: stepComp})
	a, b := r.buffer(gpu.BufferOptions{Size: 4 * n}), r.buffer(gpu.BufferOptions{Size: 4 * n})
	run := func(pass *gpu.ComputePass, from, to gpu.Buffer) {
		pass.Use(p)
		pass.Push(gpu.Bytes(&step{from: from.Address(), to: to.Address(), count: n}))
		pass.Dispatch(gpu.Groups(n, 64), 1, 1)
	}
	f := r.Begin()
	f.WriteBuffer(b, 0, gpu.SliceBytes(want))
	f.CopyBuffer(a, 0, b, 0, 4*n)
	for range rounds {
		pass := f.Compute("one", gpu.ComputeOptions{Reads: []gpu.Buffer{a}, Writes: []gpu.Buffer{b}})
		run(pass, a, b)
		pass.End()
		pass = f.Compute("three", gpu.ComputeOptions{Writes: []gpu.Buffer{a, b}})
		run(pass, b, a)
		run(pass, a, b)
		groups, at := gpu.Scratch[uint32](f, 3)
		copy(groups, []uint32{n / 64, 1, 1})
		pass.Push(gpu.Bytes(&step{from: b.Address(), to: a.Address(), count: n}))
		pass.DispatchIndirect(at)
		pass.End()
	}
	f.FillBuffer(a, 4, 8, 77)
	read := f.ReadBuffer(a, 0, 4*n)
	require.False(t, r.Arrived(read))
	require.NoError(t, f.Present())
	for !r.Arrived(read) {
		require.NoError(t, r.Begin().Present())
	}
	got, err := r.Collect(nil, read)
	require.NoError(t, err)
	for range 4 * rounds {
		slices.Reverse(want)
		for i := range want {
			want[i] = 3*want[i] + 1
		}
	}
	want[1], want[2] = 77, 77
	require.True(t, slices.Equal(gpu.SliceBytes(want), got))
	_, err = r.Collect(nil, read)
	require.ErrorContains(t, err, "released")
}

func TestComputeWritesATextureThatIsThenSampled(t *testing.T) {
	r := newRig(t, gpu.Options{})
	p := r.pipeline(gpu.PipelineOptions{Compute: paintComp})
	tex := r.texture(gpu.TextureOptions{Width: 16, Height: 16, Mipmaps: true, Storage: true})
	img := r.draw(func(f *gpu.Frame) {
		pass := f.Compute("paint", gpu.ComputeOptions{Images: []gpu.Texture{tex}})
		pass.Use(p)
		pass.Push(gpu.Bytes(new(pass.Image(tex, 1))))
		pass.Dispatch(8, 8, 1)
		pass.End()
		c := plain(tex)
		c.level = 1
		paint(f, f.Screen(), r.copy, c)
	})
	require.Equal(t, color.RGBA{5, 2, 0, 255}, img.RGBAAt(5, 2))
}

func TestIndexedAndIndirectDraws(t *testing.T) {
	r := newRig(t, gpu.Options{})
	b := r.buffer(gpu.BufferOptions{Data: gpu.SliceBytes([]uint32{0, 1, 2, 2, 1, 0, 3, 1, 3, 0, 0, 3, 1, 0, 0})})
	culled := r.pipeline(gpu.PipelineOptions{Cull: gpu.CullFront}) // 0, 1, 2 runs anticlockwise
	for name, c := range map[string]struct {
		draw func(*gpu.RenderPass)
		want color.RGBA
	}{
		"indexed":          {func(p *gpu.RenderPass) { p.DrawIndexed(3, 1) }, black},
		"indexed back":     {func(p *gpu.RenderPass) { p.DrawIndexed(6, 1) }, white},
		"indexed indirect": {func(p *gpu.RenderPass) { p.DrawIndexedIndirect(b.Address()+24, 1) }, white},
		"indirect":         {func(p *gpu.RenderPass) { p.Use(r.copy); p.DrawIndirect(b.Address()+44, 1) }, white},
	} {
		require.Equal(t, c.want, r.draw(func(f *gpu.Frame) {
			pass := f.Render(name, gpu.RenderOptions{Color: []gpu.Texture{f.Screen().Texture()}, Reads: []gpu.Buffer{{}, b}})
			pass.Use(culled)
			pass.Push(gpu.Bytes(new(plain(gpu.Texture{}))))
			pass.SetIndices(b.Address(), 6)
			c.draw(pass)
			pass.End()
		}).RGBAAt(4, 4), name)
	}
}

func TestMisuseComesBackFromPresentAndTheNextFrameIsFine(t *testing.T) {
	r := newRig(t, gpu.Options{})
	tex, buf := r.texture(filled(2, red)), r.buffer(gpu.BufferOptions{Label: "bones", Size: 16})
	small, compute := r.target(gpu.TargetOptions{Width: 2, Height: 2}), r.pipeline(gpu.PipelineOptions{Compute: stepComp})
	gone := r.texture(filled(1, red))
	r.Release(gone)
	render := func(f *gpu.Frame, colors ...gpu.Texture) *gpu.RenderPass {
		return f.Render("mine", gpu.RenderOptions{Color: append(colors, f.Screen().Texture())})
	}
	for want, misuse := range map[string]func(*gpu.Frame){
		`pass "mine": it was never ended`: func(f *gpu.Frame) { render(f) },
		"is not Drawable":                 func(f *gpu.Frame) { render(f, tex).End() },
		"is (8,8), but":                   func(f *gpu.Frame) { render(f, small.Texture()).End() },
		"attached twice":                  func(f *gpu.Frame) { render(f, f.Screen().Texture()).End() },
		"has been released":               func(f *gpu.Frame) { render(f, gone).End() },
		"call Use first":                  func(f *gpu.Frame) { render(f).Draw(3, 1) },
		"other kind of pass":              func(f *gpu.Frame) { render(f).Use(compute) },
		"pushed 132 bytes":                func(f *gpu.Frame) { render(f).Push(make([]byte, 132)) },
		"a buffer that it declares":       func(f *gpu.Frame) { render(f).SetIndices(buf.Address(), 3) },
		"inside the pass":                 func(f *gpu.Frame) { render(f); f.Clear(tex, rgb.Red) },
		"after its End":                   func(f *gpu.Frame) { p := render(f); p.End(); p.Use(r.copy) },
		"is not Storage":                  func(f *gpu.Frame) { f.Compute("c", gpu.ComputeOptions{Images: []gpu.Texture{tex}}).End() },
		"not among its Images":            func(f *gpu.Frame) { f.Compute("c", gpu.ComputeOptions{}).Image(tex, 0) },
		`"bones": WriteBuffer: 8 bytes`:   func(f *gpu.Frame) { f.WriteBuffer(buf, 12, make([]byte, 8)) },
		"overlap":                         func(f *gpu.Frame) { f.CopyBuffer(buf, 0, buf, 4, 8) },
		"multiples of 4":                  func(f *gpu.Frame) { f.FillBuffer(buf, 1, 4, 0) },
		"not an area within":              func(f *gpu.Frame) { f.ReadTexture(tex, image.Rect(0, 0, 3, 1)) },
		"got 1 bytes":                     func(f *gpu.Frame) { f.WriteTexture(tex, image.Rectangle{}, []byte{1}) },
		"Begin was called again":          func(*gpu.Frame) { r.Begin() },
	} {
		f := r.Begin()
		misuse(f)
		late := r.texture(filled(1, green)) // made while the frame is broken
		if f.Err() != nil {
			paint(f, f.Screen(), r.copy, plain(late))
		}
		require.ErrorContains(t, f.Present(), want)
		require.Equal(t, green, r.show(plain(late)).RGBAAt(0, 0), want)
	}
	f := r.Begin()
	require.NoError(t, f.Present())
	require.ErrorContains(t, f.Present(), "after its Present")
	require.NoError(t, r.Begin().Present())
	f.Clear(f.Screen().Texture(), rgb.Red)
	require.ErrorContains(t, r.Begin().Present(), "the last Frame was used after its Present")
	require.NoError(t, r.Begin().Present())
}

func TestBadShaders(t *testing.T) {
	r := newRig(t, gpu.Options{})
	for want, o := range map[string]gpu.PipelineOptions{
		"it needs a Vertex shader":  {Fragment: textureFrag},
		"it is not SPIR-V":          {Compute: []byte("#version 460\n")},
		"cut short":                 {Compute: stepComp[:len(stepComp)-8]},
		"has no Vertex entry point": {Vertex: textureFrag},
		"not one of the constants":  {Vertex: coverVert, Blend: 99},
	} {
		_, err := r.NewPipeline(o)
		require.ErrorContains(t, err, want)
	}
}

func TestTimingsNameEveryPass(t *testing.T) {
	r := newRig(t, gpu.Options{})
	const passes = 100 // more than the first query pool holds
	for range 3 {
		f := r.Begin()
		for range passes {
			paint(f, f.Screen(), r.copy, cover{})
		}
		require.NoError(t, f.Present())
	}
	require.NoError(t, r.Wait())
	timings := r.AppendTimings(nil)
	require.Len(t, timings, passes)
	total := 0.0
	for _, timing := range timings {
		require.Equal(t, "paint", timing.Pass)
		total += timing.Time.Seconds()
	}
	require.Positive(t, total)
	require.Less(t, total, 60.0)
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	skipUnderRace(t)
	r := newRig(t, gpu.Options{})
	p := r.pipeline(gpu.PipelineOptions{Compute: stepComp})
	buf, target := r.buffer(gpu.BufferOptions{Size: 256}), r.target(gpu.TargetOptions{})
	var reads [3]gpu.Readback
	var bytes []byte
	var timings []gpu.Timing
	frame := func() {
		f := r.Begin()
		numbers, at := gpu.Scratch[uint32](f, 64)
		clear(numbers)
		f.WriteBuffer(buf, 0, gpu.SliceBytes(numbers))
		pass := f.Compute("step", gpu.ComputeOptions{Writes: []gpu.Buffer{buf}, Images: []gpu.Texture{target.Texture()}})
		pass.Use(p)
		pass.Image(target.Texture(), 0)
		pass.Push(gpu.Bytes(&step{from: at, to: buf.Address(), count: 64}))
		pass.Dispatch(1, 1, 1)
		pass.End()
		f.Clear(f.Depth(target), rgb.Color{})
		paint(f, target, r.copy, cover{})
		paint(f, f.Screen(), r.copy, plain(target.Texture()))
		read := &reads[f.Number()%3]
		if *read != (gpu.Readback{}) {
			bytes, _ = r.Collect(bytes[:0], *read)
		}
		*read = f.ReadTexture(target.Texture(), image.Rectangle{})
		timings = r.AppendTimings(timings[:0])
		if err := f.Present(); err != nil {
			t.Fatal(err)
		}
	}
	for range 10 {
		frame()
	}
	require.Zero(t, testing.AllocsPerRun(50, frame))
	require.Len(t, bytes, 8*8*4)
	r.Release(reads[0], reads[1], reads[2])
}

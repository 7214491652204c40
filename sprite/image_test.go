package sprite_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spokes/spokes/core/asset"
	"github.com/spokes/spokes/core/geom"
	"github.com/spokes/spokes/core/rgb"
	"github.com/spokes/spokes/gpu"
	"github.com/spokes/spokes/internal/imagetest"
	"github.com/spokes/spokes/sprite"
)

// flipped does to pixels what Tiled's flags say: the diagonal first.
func flipped(src *image.RGBA, f sprite.Flip) *image.RGBA {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	if f&sprite.FlipDiagonal != 0 {
		before := src
		w, h = h, w
		src = paint(w, h, func(x, y int) color.RGBA { return before.RGBAAt(y, x) })
	}
	return paint(w, h, func(x, y int) color.RGBA {
		if f&sprite.FlipX != 0 {
			x = w - 1 - x
		}
		if f&sprite.FlipY != 0 {
			y = h - 1 - y
		}
		return src.RGBAAt(x, y)
	})
}

func cut(src *image.RGBA, r image.Rectangle) *image.RGBA {
	return paint(r.Dx(), r.Dy(), func(x, y int) color.RGBA { return src.RGBAAt(r.Min.X+x, r.Min.Y+y) })
}

func paste(dst *image.RGBA, src image.Image, x, y int) {
	draw.Draw(dst, src.Bounds().Add(image.Pt(x, y)), src, image.Point{}, draw.Over)
}

func assertSame(t *testing.T, want, got image.Image, note ...any) {
	t.Helper()
	assert.NoError(t, imagetest.Compare(got, want, imagetest.Tolerance{Levels: 1}), note...)
}

func TestImageOperationsMatchThoseOnPixels(t *testing.T) {
	const cell, cells = 40, 12
	s, rng := newStage(t, cell*cells, cell*cells), rand.New(rand.NewPCG(1, 2))
	source, want := numbered(15, 11), solid(cell*cells, cell*cells, black)
	whole := s.image(source)
	for i := range cells * cells {
		img, pixels := whole, source
		for range 5 {
			size := pixels.Rect.Max
			switch rng.IntN(4) {
			case 0:
				r := image.Rect(rng.IntN(size.X/2+1), rng.IntN(size.Y/2+1), size.X-rng.IntN((size.X+1)/2), size.Y-rng.IntN((size.Y+1)/2))
				img, pixels = img.Sub(r), cut(pixels, r)
			case 1:
				offset := image.Pt(rng.IntN(3), rng.IntN(3))
				size = size.Add(offset).Add(image.Pt(rng.IntN(3), rng.IntN(3)))
				img, pixels = img.Padded(offset, size), cut(pixels, image.Rectangle{Max: size}.Sub(offset))
			case 2:
				f := sprite.Flip(rng.IntN(8))
				img, pixels = img.Flipped(f), flipped(pixels, f)
			case 3:
				img = img.WithPivot(vec{float32(rng.IntN(40)-20) / 2, float32(rng.IntN(40)-20) / 2})
			}
		}
		require.Equal(t, vec{float32(pixels.Rect.Dx()), float32(pixels.Rect.Dy())}, img.Size())
		x, y, f := i%cells*cell, i/cells*cell, sprite.Flip(i%8)
		pos := vec{float32(x), float32(y)}.Add(img.Pivot())
		require.Equal(t, vec{float32(x), float32(y)}, img.Bounds(pos).Min())
		s.DrawWith(img, pos, sprite.Options{Flip: f})
		paste(want, flipped(pixels, f), x, y)
	}
	assertSame(t, want, s.show())
}

func TestQuarterTurnsAndMirrorsAreExact(t *testing.T) {
	s, source := newStage(t, 64, 64), numbered(12, 8)
	img := s.image(source).Centered()
	for f, o := range map[sprite.Flip]sprite.Options{
		sprite.TurnRight:            {Rotation: math.Pi / 2},
		sprite.TurnLeft:             {Rotation: -math.Pi / 2, SortOffset: 1}, // which takes the long form
		sprite.FlipX | sprite.FlipY: {Rotation: 3 * math.Pi},
		sprite.FlipX:                {Scale: vec{-1, 0}},
		sprite.FlipDiagonal:         {Scale: vec{1, -1}, Rotation: math.Pi / 2},
	} {
		want, pixels := solid(64, 64, black), flipped(source, f)
		paste(want, pixels, 32-pixels.Rect.Dx()/2, 32-pixels.Rect.Dy()/2)
		s.DrawWith(img, vec{32, 32}, o)
		assertSame(t, want, s.show(), "%+v", o)
	}
}

func TestTransformsMatchTheirFormula(t *testing.T) {
	s, source, rng := newStage(t, 128, 128), numbered(9, 6), rand.New(rand.NewPCG(3, 4))
	img := s.image(source).WithPivot(vec{2, 1.5})
	for i := range 12 {
		pos, o := vec{64.3, 63.6}, sprite.Options{Rotation: rng.Float32()*20 - 10, Scale: vec{3.5, 3.5}}
		if i%2 == 0 {
			o.Origin, o.Scale = vec{1.3, -0.4}, vec{2 + 3*rng.Float32(), -2 - 3*rng.Float32()}
		}
		sin, cos := math.Sincos(float64(o.Rotation))
		want := paint(128, 128, func(x, y int) color.RGBA {
			dx, dy := float64(x)+0.5-float64(pos[0]), float64(y)+0.5-float64(pos[1])
			u, v := (dx*cos+dy*sin)/float64(o.Scale[0])+2+float64(o.Origin[0]), (dy*cos-dx*sin)/float64(o.Scale[1])+1.5+float64(o.Origin[1])
			c := source.RGBAAt(int(math.Floor(u)), int(math.Floor(v)))
			c.A = 255
			return c
		})
		s.DrawWith(img, pos, o)
		// A pixel whose centre is within the rasteriser's 1/256 of a border may go either way.
		assert.NoError(t, imagetest.Compare(s.show(geom.Camera2D{Nearest: true}), want, imagetest.Tolerance{Share: 8.0 / (128 * 128)}), "%+v", o)
	}
}

func TestTintFlashAndEveryKindOfTexture(t *testing.T) {
	s := newStage(t, 6, 1)
	art, mask := s.image(solid(1, 1, color.RGBA{200, 100, 40, 255})), s.upload(solid(1, 1, color.RGBA{A: 102}), gpu.TextureOptions{Format: gpu.Alpha8})
	s.DrawWith(art, vec{0, 0}, sprite.Options{Tint: rgb.Color{R: 1, G: 0.4, B: 0, A: 0.6}})
	s.DrawWith(art, vec{1, 0}, sprite.Options{Flash: rgb.Blue.WithAlpha(0.4)})
	s.DrawWith(art, vec{2, 0}, sprite.Options{Tint: rgb.Transparent})
	s.DrawWith(mask, vec{3, 0}, sprite.Options{Tint: rgb.Yellow})
	s.Draw(s.upload(solid(1, 1, color.RGBA{200, 100, 40, 255}), gpu.TextureOptions{Format: gpu.SRGB8}), vec{4, 0})
	s.Draw(sprite.Image{}, vec{5, 0})
	want := []color.RGBA{{120, 24, 0, 255}, {120, 60, 126, 255}, black, {102, 102, 0, 255}, {200, 100, 40, 255}, black}
	assertSame(t, paint(6, 1, func(x, _ int) color.RGBA { return want[x] }), s.show())
}

func TestNoDarkFringe(t *testing.T) {
	s := newStage(t, 64, 64)
	dot := image.NewNRGBA(image.Rect(0, 0, 4, 4)) // transparent black around white
	dot.Set(1, 1, color.White)
	s.DrawWith(s.image(dot), vec{9.3, 2.7}, sprite.Options{Scale: vec{11, 11}, Rotation: 0.2})
	assertSame(t, solid(64, 64, white), s.show(geom.Camera2D{Background: rgb.White}))
}

// island returns a green tile from an atlas that is red all around it.
func island(s stage, o gpu.TextureOptions) sprite.Image {
	tile := image.Rect(16, 32, 32, 48)
	return s.upload(paint(80, 64, func(x, y int) color.RGBA {
		if image.Pt(x, y).In(tile) {
			return color.RGBA{G: 128, A: 128} // translucent, to show overlaps as well as gaps
		}
		return red
	}), o).Sub(tile)
}

func TestFlushTilesHaveNoSeamOrBleed(t *testing.T) {
	const side = 96
	s, rng := newStage(t, side, side), rand.New(rand.NewPCG(5, 6))
	tiles := []sprite.Image{island(s, gpu.TextureOptions{}), island(s, gpu.TextureOptions{Mipmaps: true}).Centered()}
	want := solid(side, side, color.RGBA{G: 128, A: 255})
	for i := range 240 {
		far := []float32{0, 1e6, -1e6, 1 << 20}[i%4]
		cam := geom.Camera2D{
			Position: vec{far + rng.Float32()*16, far + rng.Float32()*16}, Centered: true,
			Zoom: 0.25 + 6*rng.Float32()*rng.Float32(), Nearest: i%3 == 1, PixelPerfect: i%3 == 2,
		}
		switch i % 5 {
		case 0:
			cam.Rotation = rng.Float32() * 7
		case 1: // every edge on a pixel's centre
			cam.Position, cam.Zoom = vec{far + 0.5, far + 0.5}, float32(1+2*rng.IntN(2))
		}
		tile, seen := tiles[i/120], cam.View(side, side).Visible()
		for y := math.Floor(float64(seen.Y/16)) - 1; y*16 < float64(seen.Y+seen.H+16); y++ {
			for x := math.Floor(float64(seen.X/16)) - 1; x*16 < float64(seen.X+seen.W+16); x++ {
				s.DrawWith(tile, vec{float32(x * 16), float32(y * 16)}, sprite.Options{Flip: sprite.Flip(rng.IntN(8))})
			}
		}
		require.NoError(t, imagetest.Compare(s.show(cam), want, imagetest.Tolerance{Levels: 1}), "%+v", cam)
	}
}

// Vulkan lets a GPU overestimate the mipmap level of a turned image, which tells
// where the true level is just under a whole number.
func TestTurnedTilesDoNotBleedFromACoarserMipmap(t *testing.T) {
	const side = 48
	s := newStage(t, side, side)
	tile, want := island(s, gpu.TextureOptions{Mipmaps: true}), solid(side, side, color.RGBA{G: 128, A: 255})
	for _, zoom := range []float32{1.1, 1.01, 0.55, 0.51, 0.26} {
		for turn := range 12 {
			for i := range 20 * 20 {
				s.Draw(tile, vec{float32(i%20 - 10), float32(i/20 - 10)}.Mul(16))
			}
			cam := geom.Camera2D{Centered: true, Zoom: zoom, Rotation: float32(turn) * math.Pi / 24}
			require.NoError(t, imagetest.Compare(s.show(cam), want, imagetest.Tolerance{}), "%+v", cam)
		}
	}
}

// Stripes a texel wide are whole in the first mipmap level and grey in the second.
func TestPartOfATextureIsReadAtTheLevelOfItsScale(t *testing.T) {
	s := newStage(t, 32, 32)
	stripes := paint(512, 256, func(x, _ int) color.RGBA { return []color.RGBA{black, white}[x%2] })
	part := s.upload(stripes, gpu.TextureOptions{Mipmaps: true}).Sub(image.Rect(0, 0, 256, 256)).Centered()
	for _, level := range []float64{0, 0.25, 0.5, 0.75, 1} {
		for _, turn := range []float32{0.1, 0.4, 0.7} {
			s.Draw(part, vec{})
			got := s.show(geom.Camera2D{Centered: true, Zoom: float32(math.Exp2(-level)), Rotation: turn})
			var brightest uint8
			for i := 0; i < len(got.Pix); i += 4 {
				brightest = max(brightest, got.Pix[i])
			}
			assert.InDelta(t, 255-127.5*level, brightest, 4, "level %v, turned %v", level, turn)
		}
	}
}

func TestWholeTextureDoesNotWrap(t *testing.T) {
	s := newStage(t, 32, 1)
	halves := paint(2, 1, func(x, _ int) color.RGBA { return []color.RGBA{red, green}[x] })
	s.DrawStretched(s.upload(halves, gpu.TextureOptions{Sampler: gpu.Sampler{WrapU: gpu.Repeat}}), rect(0, 0, 32, 1), rgb.Color{})
	got := s.show()
	assert.Equal(t, []color.RGBA{red, green}, []color.RGBA{got.RGBAAt(0, 0), got.RGBAAt(31, 0)})
}

func TestFarFromTheOriginLooksTheSame(t *testing.T) {
	s := newStage(t, 96, 96)
	img := s.image(numbered(9, 6))
	picture := func(at vec) image.Image {
		s.DrawWith(img, at.Add(vec{8.25, 3.5}), sprite.Options{Rotation: 0.3, Scale: vec{1.1, 1.3}})
		s.FillCircle(at.Add(vec{12, 16}), 4.3, rgb.Red)
		return s.show(geom.Camera2D{Position: at.Add(vec{0.125, 0.375}), Zoom: 3.7})
	}
	assertSame(t, picture(vec{}), picture(vec{1e6, -1e6}))
}

func TestNearestKeepsTexelsEvenAtAnyOffset(t *testing.T) {
	s, source := newStage(t, 64, 64), numbered(15, 15)
	img := s.image(source)
	for _, offset := range []float32{0, 0.25, 0.499, 0.5, 0.51, 0.75} {
		want, corner := solid(64, 64, black), int(math.Ceil(float64(offset)-0.5))
		paste(want, paint(45, 45, func(x, y int) color.RGBA { return source.RGBAAt(x/3, y/3) }), corner, corner)
		s.DrawWith(img, vec{offset, offset}, sprite.Options{Scale: vec{3, 3}})
		assertSame(t, want, s.show(geom.Camera2D{Nearest: true}), "at %v", offset)
	}
}

func TestUnsnappedKeepsItsSize(t *testing.T) {
	s, want := newStage(t, 16, 8), solid(16, 8, black)
	img, o := s.image(solid(1, 1, red)), sprite.Options{Scale: vec{1.25, 1.25}}
	s.DrawWith(img, vec{0.2, 0}, o)
	o.Unsnapped = true
	s.DrawWith(img, vec{2.2, 0}, o)
	paste(want, solid(4, 4, red), 0, 0)
	paste(want, solid(5, 5, red), 8, 0)
	assertSame(t, want, s.show(geom.Camera2D{Zoom: 4, PixelPerfect: true}))
}

func TestLoadImageFile(t *testing.T) {
	s, source, path := newStage(t, 5, 4), numbered(5, 4), filepath.Join(t.TempDir(), "art.png")
	imagetest.Write(t, path, source)

	img, err := sprite.LoadImageFile(s.dev, path)
	require.NoError(t, err)
	defer s.dev.Release(img.Texture())
	s.Draw(img, vec{})
	assertSame(t, source, s.show())

	require.NoError(t, os.Truncate(path, 40))
	_, err = sprite.LoadImageFile(s.dev, path)
	assert.ErrorAs(t, err, new(*asset.Error))
	assert.ErrorContains(t, err, "art.png")
}

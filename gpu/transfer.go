package gpu

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/spokes/spokes/core/rgb"
	"github.com/spokes/spokes/gpu/internal/barrier"
)

// texture looks t up for a use in this frame, and sees that it has its first
// contents. It returns nil, with the frame failed, if it cannot.
func (f *Frame) texture(t Texture, user string) *texture {
	if !f.live() {
		return nil
	}
	d := f.device
	d.mu.Lock()
	defer d.mu.Unlock()
	found := find(&d.textures, t.h)
	if found == nil {
		f.Fail(fmt.Errorf("gpu: %s: a texture is zero, or has been released", user))
		return nil
	}
	if f.advance(found, math.MaxInt); f.err != nil {
		return nil
	}
	if t == d.screen.color && !f.wiped {
		f.wiped = true
		f.clears = append(f.clears, pendingClear{found, rgb.Black})
	}
	return found
}

// buffer is like texture.
func (f *Frame) buffer(b Buffer, user string) *buffer {
	if !f.live() {
		return nil
	}
	d := f.device
	d.mu.Lock()
	defer d.mu.Unlock()
	found := find(&d.buffers, b.h)
	if found == nil {
		f.Fail(fmt.Errorf("gpu: %s: a buffer is zero, or has been released", user))
		return nil
	}
	if f.advance(found, math.MaxInt); f.err != nil {
		return nil
	}
	return found
}

// between reports whether a call that cannot be inside a pass may go ahead.
func (f *Frame) between(call string) bool {
	if f.live() && f.pass.open {
		f.Fail(fmt.Errorf("gpu: %s was called inside the pass %q: End it first", call, f.pass.label))
	}
	return f.err == nil
}

// bufferRange is buffer, for a transfer of size bytes from offset.
func (f *Frame) bufferRange(b Buffer, offset, size int, call string) (span, bool) {
	if !f.between(call) {
		return span{}, false
	}
	found := f.buffer(b, call)
	if found != nil && (offset < 0 || size < 0 || size > found.size-offset) {
		f.Fail(about("buffer", found.label, fmt.Errorf("%s: %d bytes at %d do not fit in its %d", call, size, offset, found.size)))
	}
	return span{found, offset}, f.err == nil && size > 0
}

// textureArea is texture, for a transfer. A zero area means all of it.
func (f *Frame) textureArea(t Texture, area image.Rectangle, call string) (*texture, image.Rectangle) {
	if !f.between(call) {
		return nil, area
	}
	found := f.texture(t, call)
	if found == nil {
		return nil, area
	}
	whole := image.Rectangle{Max: found.options.size()}
	if area == (image.Rectangle{}) {
		area = whole
	}
	if area.Empty() || !area.In(whole) {
		f.Fail(about("texture", found.options.Label, fmt.Errorf("%s: %v is not an area within its %v", call, area, whole)))
		return nil, area
	}
	f.flushClears()
	return found, area
}

// stageWrite copies what a transfer will write, and charges it to the budget.
func (f *Frame) stageWrite(data []byte) (span, bool) {
	f.budget -= len(data)
	f.device.mu.Lock()
	defer f.device.mu.Unlock()
	return f.stage(data)
}

// WriteBuffer copies data into b at offset. Later passes see it; earlier do not.
func (f *Frame) WriteBuffer(b Buffer, offset int, data []byte) {
	if to, ok := f.bufferRange(b, offset, len(data), "WriteBuffer"); ok {
		if from, ok := f.stageWrite(data); ok {
			f.main.copyBuffer(to, from, len(data))
		}
	}
}

// CopyBuffer copies size bytes. Within one buffer the two must not overlap.
func (f *Frame) CopyBuffer(dst Buffer, dstOffset int, src Buffer, srcOffset, size int) {
	to, _ := f.bufferRange(dst, dstOffset, size, "CopyBuffer")
	switch from, ok := f.bufferRange(src, srcOffset, size, "CopyBuffer"); {
	case ok && dst == src && max(dstOffset, srcOffset) < min(dstOffset, srcOffset)+size:
		f.Fail(about("buffer", to.buffer.label, fmt.Errorf("CopyBuffer: %d bytes at %d and at %d overlap", size, srcOffset, dstOffset)))
	case ok:
		f.main.copyBuffer(to, from, size)
	}
}

// FillBuffer repeats value over size bytes. Offset and size are multiples of 4.
func (f *Frame) FillBuffer(b Buffer, offset, size int, value uint32) {
	switch to, ok := f.bufferRange(b, offset, size, "FillBuffer"); {
	case ok && (offset|size)%4 != 0:
		f.Fail(about("buffer", to.buffer.label, fmt.Errorf("FillBuffer: offset %d and size %d must be multiples of 4", offset, size)))
	case ok:
		f.main.plan.UseBuffer(&to.buffer.state, barrier.CopyTo)
		f.main.barriers()
		f.vk.CmdFillBuffer(f.main.cmd, to.buffer.handle, uint64(offset), uint64(size), value)
	}
}

// WriteTexture replaces an area of t, or all of it if area is zero, with
// unpadded rows in its format. Later passes see it; earlier do not.
func (f *Frame) WriteTexture(t Texture, area image.Rectangle, pixels []byte) {
	to, area := f.textureArea(t, area, "WriteTexture")
	if to == nil {
		return
	}
	if want := area.Dx() * area.Dy() * to.options.Format.pixelBytes(); len(pixels) != want {
		f.Fail(about("texture", to.options.Label, fmt.Errorf("WriteTexture: got %d bytes, and %v needs %d", len(pixels), area, want)))
	} else if from, ok := f.stageWrite(pixels); ok {
		f.main.copyToImage(to, from, area, 0)
	}
}

// BuildMipmaps remakes t's smaller levels after a write or a pass has changed it.
func (f *Frame) BuildMipmaps(t Texture) {
	if found, _ := f.textureArea(t, image.Rectangle{}, "BuildMipmaps"); found != nil {
		f.main.buildMipmaps(found, f.device.adapter)
	}
}

type pendingClear struct {
	texture *texture
	color   rgb.Color
}

// Clear fills t with a colour. The zero Color is all zeros: transparent, or as
// depth, far away. Depth and integer textures take c.R as it is.
// It costs nothing if the next pass draws to t.
func (f *Frame) Clear(t Texture, c rgb.Color) {
	if !f.between("Clear") {
		return
	}
	if found := f.texture(t, "Clear"); found != nil {
		f.takeClear(found)
		f.clears = append(f.clears, pendingClear{found, c})
	}
}

// takeClear removes and returns the clear that t is waiting for, if any.
func (f *Frame) takeClear(t *texture) (rgb.Color, bool) {
	for i, c := range f.clears {
		if c.texture == t {
			f.clears = slices.Delete(f.clears, i, i+1)
			return c.color, true
		}
	}
	return rgb.Color{}, false
}

func (f *Frame) flushClears() {
	for _, c := range f.clears {
		if !c.texture.queued.waiting { // or it has been resized since, which clears it
			f.main.clear(c.texture, c.color)
		}
	}
	clear(f.clears)
	f.clears = f.clears[:0]
}

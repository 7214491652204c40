package gpu

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/spokes/spokes/gpu/internal/barrier"
	"github.com/spokes/spokes/gpu/internal/vk"
)

// RenderOptions declares what a render pass touches. Its shaders may sample any
// texture that it is not drawing to, without saying so.
//
// Attachments are Drawable textures of one size. They keep what they hold; see
// [Frame.Clear].
type RenderOptions struct {
	Color         []Texture // by location in the fragment shader
	Depth         Texture   // zero means none
	ReadOnlyDepth bool      // test against Depth but leave it be, so that it can be sampled too
	Reads         []Buffer
}

// A RenderPass records draws, until End.
type RenderPass struct {
	frame   *Frame
	formats passFormats
	size    image.Point
	indices int // how many SetIndices gave

	attachments [maxColors + 1]vk.RenderingAttachmentInfo
	info        vk.RenderingInfo
	viewport    vk.Viewport
	scissor     vk.Rect2D
}

// Render starts a pass that draws. The label names it in timings and errors.
func (f *Frame) Render(label string, o RenderOptions) *RenderPass {
	p := &f.render
	if !f.openPass(label, "Render") {
		return p
	}
	if len(o.Color) > maxColors {
		f.failPass(fmt.Errorf("it has %d colour attachments, and the limit is %d", len(o.Color), maxColors))
		return p
	}
	var room [maxColors + 1]*texture
	all := room[:0]
	for _, t := range o.Color {
		all = append(all, f.texture(t, label))
	}
	if o.Depth != (Texture{}) {
		all = append(all, f.texture(o.Depth, label))
	}
	if f.findBuffers(o.Reads); f.err != nil {
		return p
	}
	if err := checkAttachments(all, len(o.Color)); err != nil {
		f.failPass(err)
	} else if !f.minimized || !slices.ContainsFunc(all, f.device.onScreen) {
		p.begin(all, passFormats{count: len(o.Color), depth: len(all) > len(o.Color), depthReadOnly: o.ReadOnlyDepth})
	}
	return p
}

func checkAttachments(all []*texture, colors int) error {
	if len(all) == 0 {
		return errors.New("it has nothing to draw to")
	}
	for i, t := range all {
		switch o, first := &t.options, &all[0].options; {
		case !o.Drawable:
			return fmt.Errorf("the texture %q is not Drawable", o.Label)
		case o.Format.depth() != (i == colors):
			return fmt.Errorf("the texture %q is %v: Depth must be Depth32 or Depth16, and Color must not", o.Label, o.Format)
		case o.size() != first.size():
			return fmt.Errorf("the texture %q is %v, but %q is %v", o.Label, o.size(), first.Label, first.size())
		case slices.Contains(all[:i], t):
			return fmt.Errorf("the texture %q is attached twice", o.Label)
		}
	}
	return nil
}

func (p *RenderPass) begin(all []*texture, formats passFormats) {
	f := p.frame
	p.formats, p.size, p.indices = formats, all[0].options.size(), 0
	if formats.depth {
		p.formats.depthFormat = all[formats.count].options.Format
	}
	written := all
	if formats.depth && formats.depthReadOnly {
		written = all[:formats.count]
		p.attachments[formats.count] = vk.RenderingAttachmentInfo{
			ImageView: all[formats.count].image.top, ImageLayout: barrier.Resting,
			LoadOp: vk.ATTACHMENT_LOAD_OP_LOAD, StoreOp: vk.ATTACHMENT_STORE_OP_NONE,
		}
	}
	for i, t := range written {
		a := &p.attachments[i]
		*a = writtenAttachment(t)
		if color, ok := f.takeClear(t); ok {
			a.LoadOp, a.ClearValue = vk.ATTACHMENT_LOAD_OP_CLEAR, t.options.Format.clearValue(color)
		}
	}
	f.flushClears()
	for i, t := range written {
		if i < formats.count {
			p.formats.colors[i] = t.options.Format
			f.main.plan.UseImage(&t.image.Image, barrier.Color)
		} else {
			f.main.plan.UseImage(&t.image.Image, barrier.Depth)
		}
	}
	f.useBuffers(f.pass.buffers, barrier.RenderRead)
	f.startPass(true)

	whole := image.Rectangle{Max: p.size}
	p.info = vk.RenderingInfo{RenderArea: rect2D(whole), LayerCount: 1, ColorAttachmentCount: uint32(formats.count), PColorAttachments: &p.attachments[0]}
	if formats.depth {
		p.info.PDepthAttachment = &p.attachments[formats.count]
	}
	f.vk.CmdBeginRendering(f.main.cmd, &p.info)
	p.SetViewport(whole)
}

// writtenAttachment describes t to a pass that draws over what it holds.
func writtenAttachment(t *texture) vk.RenderingAttachmentInfo {
	return vk.RenderingAttachmentInfo{
		ImageView: t.image.top, ImageLayout: vk.IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
		LoadOp: vk.ATTACHMENT_LOAD_OP_LOAD, StoreOp: vk.ATTACHMENT_STORE_OP_STORE,
	}
}

func rect2D(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{
		Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)},
		Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())},
	}
}

// Use sets the pipeline for the draws that follow.
func (p *RenderPass) Use(pipeline Pipeline) {
	f := p.frame
	if found := f.pipeline(pipeline, true); found != nil {
		if handle := f.variant(found, p.formats); handle != 0 {
			f.vk.CmdBindPipeline(f.main.cmd, vk.PIPELINE_BIND_POINT_GRAPHICS, handle)
		}
	}
}

// Push sets the push constants, up to 128 bytes. See [Bytes].
func (p *RenderPass) Push(data []byte) { p.frame.push(data, true) }

// SetViewport maps clip space, with Y down, onto r, and clips to it.
// A pass starts with all of its attachments.
func (p *RenderPass) SetViewport(r image.Rectangle) {
	if f := p.frame; f.inPass(true) {
		p.viewport = vk.Viewport{X: float32(r.Min.X), Y: float32(r.Min.Y), Width: float32(max(1, r.Dx())), Height: float32(max(1, r.Dy())), MaxDepth: 1}
		f.vk.CmdSetViewport(f.main.cmd, 0, 1, &p.viewport)
		p.SetClip(r)
	}
}

// SetClip keeps the draws that follow within r, in the attachments' pixels.
func (p *RenderPass) SetClip(r image.Rectangle) {
	if f := p.frame; f.inPass(true) {
		p.scissor = rect2D(r.Intersect(image.Rectangle{Max: p.size}))
		f.vk.CmdSetScissor(f.main.cmd, 0, 1, &p.scissor)
	}
}

// SetIndices gives count 32-bit indices to the indexed draws that follow.
// They are in [Scratch] or in one of the pass's Reads.
func (p *RenderPass) SetIndices(at Address, count int) {
	if f := p.frame; f.inPass(true) && count > 0 {
		if b, offset, ok := f.resolve(at, 4*count, "indices"); ok {
			p.indices = count
			f.vk.CmdBindIndexBuffer(f.main.cmd, b, offset, vk.INDEX_TYPE_UINT32)
		}
	}
}

// Draw runs the vertex shader for a number of vertices, a number of times.
func (p *RenderPass) Draw(vertices, instances int) {
	if f := p.frame; f.armed(true, vertices, instances) {
		f.vk.CmdDraw(f.main.cmd, uint32(vertices), uint32(instances), 0, 0)
	}
}

// DrawIndexed is Draw with the first count of the indices.
func (p *RenderPass) DrawIndexed(count, instances int) {
	if f := p.frame; f.armed(true, count, instances) && p.hasIndices(count) {
		f.vk.CmdDrawIndexed(f.main.cmd, uint32(count), uint32(instances), 0, 0, 0)
	}
}

func (p *RenderPass) hasIndices(count int) bool {
	if count > p.indices {
		p.frame.failPass(fmt.Errorf("it draws more than the %d indices that SetIndices gave", p.indices))
	}
	return count <= p.indices
}

// DrawIndirect runs count VkDrawIndirectCommands, of 16 bytes each, from
// [Scratch] or one of the pass's Reads.
func (p *RenderPass) DrawIndirect(commands Address, count int) {
	if f := p.frame; f.armed(true, count) {
		if b, offset, ok := f.resolve(commands, 16*count, "draw commands"); ok {
			f.vk.CmdDrawIndirect(f.main.cmd, b, offset, uint32(count), 16)
		}
	}
}

// DrawIndexedIndirect is DrawIndirect for VkDrawIndexedIndirectCommands, of 20
// bytes each.
func (p *RenderPass) DrawIndexedIndirect(commands Address, count int) {
	if f := p.frame; f.armed(true, count) && p.hasIndices(1) {
		if b, offset, ok := f.resolve(commands, 20*count, "draw commands"); ok {
			f.vk.CmdDrawIndexedIndirect(f.main.cmd, b, offset, uint32(count), 20)
		}
	}
}

// End finishes the pass.
func (p *RenderPass) End() { p.frame.endPass() }

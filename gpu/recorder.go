package gpu

import (
	"image"
	"math"

	"github.com/spokes/spokes/core/rgb"
	"github.com/spokes/spokes/gpu/internal/barrier"
	"github.com/spokes/spokes/gpu/internal/vk"
)

// A recorder writes transfers, and the barriers before them, to a command buffer.
type recorder struct {
	vk   *vk.Caller
	cmd  vk.CommandBuffer
	plan barrier.Planner

	// What commands point at lives here, to stay off the heap.
	color      [4]uint32
	depth      vk.ClearDepthStencilValue
	whole      vk.ImageSubresourceRange
	bufferCopy vk.BufferCopy
	imageCopy  vk.BufferImageCopy
	blit       vk.ImageBlit
	attachment vk.RenderingAttachmentInfo
	rendering  vk.RenderingInfo
	memory     vk.MemoryBarrier2
	dependency vk.DependencyInfo
}

// A span is a place in a buffer.
type span struct {
	buffer *buffer
	offset int
}

// barriers records what the uses declared to r.plan need.
func (r *recorder) barriers() {
	if info := r.plan.Plan(); info != nil {
		r.vk.CmdPipelineBarrier2(r.cmd, info)
	}
}

func (r *recorder) memoryBarrier(b vk.MemoryBarrier2) {
	r.memory = b
	r.dependency = vk.DependencyInfo{MemoryBarrierCount: 1, PMemoryBarriers: &r.memory}
	r.vk.CmdPipelineBarrier2(r.cmd, &r.dependency)
}

func (r *recorder) clear(t *texture, c rgb.Color) {
	r.plan.UseImage(&t.image.Image, barrier.CopyTo)
	r.barriers()
	r.color, r.whole = t.options.Format.clearValue(c), t.image.Whole()
	if t.options.Format.depth() {
		r.depth.Depth = math.Float32frombits(r.color[0])
		r.vk.CmdClearDepthStencilImage(r.cmd, t.image.Handle, vk.IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &r.depth, 1, &r.whole)
		return
	}
	r.vk.CmdClearColorImage(r.cmd, t.image.Handle, vk.IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &r.color, 1, &r.whole)
}

func (r *recorder) copyBuffer(to, from span, size int) {
	r.plan.UseBuffer(&from.buffer.state, barrier.CopyFrom)
	r.plan.UseBuffer(&to.buffer.state, barrier.CopyTo)
	r.barriers()
	r.bufferCopy = vk.BufferCopy{SrcOffset: uint64(from.offset), DstOffset: uint64(to.offset), Size: uint64(size)}
	r.vk.CmdCopyBuffer(r.cmd, from.buffer.handle, to.buffer.handle, 1, &r.bufferCopy)
}

func (r *recorder) region(t *texture, at span, area image.Rectangle, layer int) *vk.BufferImageCopy {
	r.imageCopy = vk.BufferImageCopy{
		BufferOffset:     uint64(at.offset),
		ImageSubresource: vk.ImageSubresourceLayers{AspectMask: t.image.Aspect, BaseArrayLayer: uint32(layer), LayerCount: 1},
		ImageOffset:      vk.Offset3D{X: int32(area.Min.X), Y: int32(area.Min.Y)},
		ImageExtent:      vk.Extent3D{Width: uint32(area.Dx()), Height: uint32(area.Dy()), Depth: 1},
	}
	return &r.imageCopy
}

func (r *recorder) copyToImage(t *texture, from span, area image.Rectangle, layer int) {
	if t.options.Drawable && t.options.Format.depth() {
		r.attachDepth(t)
	}
	r.plan.UseImage(&t.image.Image, barrier.CopyTo)
	r.barriers()
	r.vk.CmdCopyBufferToImage(r.cmd, from.buffer.handle, t.image.Handle, vk.IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, r.region(t, from, area, layer))
}

// attachDepth records a pass that draws nothing to t. Without one before a copy,
// NVIDIA's driver (580) goes on testing depth against a clear in an earlier
// command buffer of the same submission, such as a new texture's.
func (r *recorder) attachDepth(t *texture) {
	r.plan.UseImage(&t.image.Image, barrier.Depth)
	r.barriers()
	r.attachment = writtenAttachment(t)
	r.rendering = vk.RenderingInfo{RenderArea: rect2D(image.Rectangle{Max: t.options.size()}), LayerCount: 1, PDepthAttachment: &r.attachment}
	r.vk.CmdBeginRendering(r.cmd, &r.rendering)
	r.vk.CmdEndRendering(r.cmd)
}

func (r *recorder) copyFromImage(to span, t *texture, area image.Rectangle) {
	r.plan.UseImage(&t.image.Image, barrier.CopyFrom)
	r.plan.UseBuffer(&to.buffer.state, barrier.CopyTo)
	r.barriers()
	r.vk.CmdCopyImageToBuffer(r.cmd, t.image.Handle, vk.IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to.buffer.handle, 1, r.region(t, to, area, 0))
}

// wholeLevel returns one side of a blit: all of a level of an image.
func wholeLevel(size image.Point, level, layers int) (vk.ImageSubresourceLayers, [2]vk.Offset3D) {
	return vk.ImageSubresourceLayers{AspectMask: vk.IMAGE_ASPECT_COLOR_BIT, MipLevel: uint32(level), LayerCount: uint32(layers)},
		[2]vk.Offset3D{1: {X: int32(max(1, size.X>>level)), Y: int32(max(1, size.Y>>level)), Z: 1}}
}

func (r *recorder) buildMipmaps(t *texture, a *adapter) {
	o, filter := &t.options, vk.Filter(vk.FILTER_NEAREST)
	if a.formats[o.Format]&vk.FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT != 0 {
		filter = vk.FILTER_LINEAR
	}
	for level := 1; level < o.levels(); level++ {
		r.plan.UseImage(&t.image.Image, barrier.CopyWithin)
		r.barriers()
		r.blit.SrcSubresource, r.blit.SrcOffsets = wholeLevel(o.size(), level-1, o.layers())
		r.blit.DstSubresource, r.blit.DstOffsets = wholeLevel(o.size(), level, o.layers())
		r.vk.CmdBlitImage(r.cmd, t.image.Handle, vk.IMAGE_LAYOUT_GENERAL, t.image.Handle, vk.IMAGE_LAYOUT_GENERAL, 1, &r.blit, filter)
	}
}

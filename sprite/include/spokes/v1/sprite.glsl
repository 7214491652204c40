// Fragment shaders for sprite.NewShader. Include this first, after "#version 460".
// It includes <spokes/v1/gpu.glsl>. What is named here keeps its meaning; names
// that end in an underscore are private.
//
//     layout(buffer_reference, scalar) readonly buffer Params { float time; };
//
//     void main() {
//         float time = Params(spriteParams()).time;
//         vec2 ripple = vec2(sin(time + spriteUV().y * 40.0), 0.0) * spriteTexel();
//         spriteOutput(spriteTinted(spriteSample(spriteUV() + ripple)));
//     }
//
// Colours are premultiplied and in display space.
#ifndef SPOKES_SPRITE_GLSL
#define SPOKES_SPRITE_GLSL

#include <spokes/v1/sprite_private.glsl>

layout(location = 0) out vec4 color_;

bool isShape_() { return details_ && (paint_.x & SHAPE_) != 0u; }

vec4 premultiplied_(uint bytes) {
	vec4 color = unpackUnorm4x8(bytes);
	return vec4(color.rgb * color.a, color.a);
}

// spriteParams returns the address of the bytes given to Batch.SetShader.
uvec2 spriteParams() { return push_.params; }

// spriteTexture returns the ref of the image's texture, or for a shape, of white.
uint spriteTexture() { return isShape_() ? 0u : paint_.x & (CLAMPED_ - 1u); }

// spriteUV returns where in that texture this pixel is, from 0 to 1.
// Across FillRect it runs from 0 to 1 too; for other shapes it means nothing.
vec2 spriteUV() { return at_; }

// spriteTexel returns the size of one texel, in the units of spriteUV.
vec2 spriteTexel() { return 1.0 / vec2(sizeOf(spriteTexture(), 0)); }

// spriteRegion returns the image's left, top, right and bottom, in the units of spriteUV.
vec4 spriteRegion() { return isShape_() ? vec4(0.0, 0.0, 1.0, 1.0) : bounds_ + vec4(-spriteTexel(), spriteTexel()) * 0.5; }

// samplePart_ reads an image that is part of a texture, at the mipmap level that
// bounds_ allows for. A GPU's own choice can be coarser, when the image is turned.
vec4 samplePart_(vec2 uv) { return sampleLevel(paint_.x, clamp(uv, bounds_.xy, bounds_.zw), uintBitsToFloat(paint_.w)); }

// spriteSample reads the image at uv. Beyond the image it gives its edge, and
// never a neighbour in the atlas.
vec4 spriteSample(vec2 uv) {
	if ((paint_.x & CLAMPED_) != 0u) return toDisplay(paint_.x, samplePart_(uv));
	return sampleDisplay(spriteTexture(), clamp(uv, bounds_.xy, bounds_.zw));
}

// spriteTinted applies the sprite's flash and tint to a colour.
vec4 spriteTinted(vec4 color) {
	if (details_ && paint_.z != 0u) {
		vec4 flash = unpackUnorm4x8(paint_.z);
		color.rgb = mix(color.rgb, flash.rgb * color.a, flash.a);
	}
	return color * premultiplied_(paint_.y);
}

vec2 fromOrigin_() { return turn_(gl_FragCoord.xy - push_.atOrigin, push_.axis * vec2(1.0, -1.0)) / dot(push_.axis, push_.axis); }

// spriteWorld returns where in the world this pixel is.
vec2 spriteWorld() { return push_.origin + fromOrigin_(); }

// These return how far p is outside a shape.
float boxDistance_(vec2 p) {
	vec2 q = abs(p) - bounds_.xy + bounds_.z;
	float corner = bounds_.z > 0.0 ? length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) : max(q.x, q.y);
	return corner - bounds_.z;
}

float edgesDistance_(vec2 p) {
	float nearest = 1e30;
	int winding = 0, crossing = 0; // and how it changes across the nearest edge
	for (uint i = uint(bounds_.x), end = i + uint(bounds_.y); i < end; i++) {
		vec4 edge = push_.edges.at[i];
		vec2 along = edge.zw - edge.xy, to = p - edge.xy;
		vec2 away = to - along * clamp(dot(to, along) / max(dot(along, along), 1e-20), 0.0, 1.0);
		int side = along.x * to.y > along.y * to.x ? 1 : -1;
		if ((edge.y <= p.y) != (edge.w <= p.y) && (side > 0) == (along.y > 0.0)) winding += side;
		if (dot(away, away) < nearest) {
			nearest = dot(away, away);
			crossing = away == to || dot(to, along) >= dot(along, along) ? 0 : -side; // unknown at an end
		}
	}
	nearest = sqrt(nearest);
	if (bounds_.w > 0.0) return nearest - bounds_.w * 0.5;
	if (winding == 0) return nearest;
	return crossing != 0 && winding + crossing != 0 ? -1e10 : -nearest; // an inner edge does not show
}

// coverage_ returns how much of this pixel a shape covers.
float coverage_() {
	uint kind = paint_.x & 3u;
	if (kind == SOLID_) return 1.0;
	vec2 p = at_;
	bool whole = (push_.flags & WHOLE_) != 0u;
	if (whole) { // measure at the middle of the world pixel, nudged so that no edge is a tie
		vec2 world = fromOrigin_(), move = turn_(floor(world) + vec2(0.51, 0.513) - world, push_.axis);
		p += dFdx(at_) * move.x + dFdy(at_) * move.y;
	}
	float outside = kind == BOX_ ? boxDistance_(p) : edgesDistance_(p);
	// What is covered lies between the edge and this depth within it.
	float depth = bounds_.w > 0.0 ? bounds_.w : kind == BOX_ ? 2.0 * min(bounds_.x, bounds_.y) : 1e20;
	if (whole) return float(outside <= 0.0 && outside > -depth);
	float scale = length(push_.axis);
	return clamp(0.5 - outside * scale, 0.0, 1.0) - clamp(0.5 - (outside + depth) * scale, 0.0, 1.0);
}

// spriteColor returns what the usual shader draws, for an image or a shape.
vec4 spriteColor() {
	uint mode = paint_.x;
	if (isShape_()) {
		if (mode != (SHAPE_ | GRADIENT_)) return premultiplied_(paint_.y) * coverage_();
		return mix(premultiplied_(paint_.y), premultiplied_(paint_.z), 0.5 + dot(at_ - 0.5, bounds_.zw));
	}
	vec4 color = (mode & CLAMPED_) != 0u ? samplePart_(at_) : sampleTexture(mode, at_);
	if ((mode & COLORED_) != 0u) color = spriteTinted(toDisplay(mode, color));
	return color;
}

// spriteOutput draws a colour. Call it once.
void spriteOutput(vec4 color) {
	if ((push_.flags & (CLIP_ | LINEAR_)) != 0u) {
		if ((push_.flags & CLIP_) != 0u) {
			vec2 p = fromOrigin_();
			if (any(lessThan(p, push_.clip.xy)) || any(greaterThanEqual(p, push_.clip.zw))) discard;
		}
		if ((push_.flags & LINEAR_) != 0u) color.rgb = srgbToLinear(color.rgb / max(color.a, 1e-6)) * color.a;
	}
	color_ = color;
}

#endif

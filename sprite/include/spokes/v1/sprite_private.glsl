// What package sprite's shaders share. Nothing here is for other shaders to use.
#ifndef SPOKES_SPRITE_PRIVATE_GLSL
#define SPOKES_SPRITE_PRIVATE_GLSL

#include <spokes/v1/gpu.glsl>

// False in the pipeline for reserved sprites, which are all plain images.
layout(constant_id = 0) const bool details_ = true;

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Edges_ { vec4 at[]; };

// See push in record.go.
layout(push_constant, scalar) uniform Push_ {
	uvec2 sprites, details;
	Edges_ edges;
	uvec2 params;
	vec2 origin, atOrigin, axis, toClip;
	vec4 clip;
	uint flags;
} push_;

const uint NEAREST_ = 1u, WHOLE_ = 2u, LINEAR_ = 4u, CLIP_ = 8u;
const uint IMAGE_ = 0u, SOLID_ = 1u, BOX_ = 2u, EDGES_ = 3u, GRADIENT_ = 4u;

// Bits above a ref in mode_, which say what a pixel needs beyond one sample.
// A shape has SHAPE_, and its kind in place of a ref.
const uint CLAMPED_ = 1u << 29, COLORED_ = 1u << 30, SHAPE_ = 1u << 31;

#ifdef SPOKES_VERTEX
#define VARYING_ out
#else
#define VARYING_ in
#endif

// For an image, at_ is in the texture and bounds_ is what it is clamped to.
// For a shape they are in world pixels, and bounds_ holds its measures.
layout(location = 0) noperspective VARYING_ vec2 at_;
layout(location = 1) flat VARYING_ uvec4 paint_; // mode, tint, flash and mipmap level
layout(location = 2) flat VARYING_ vec4 bounds_;

// turn_ multiplies complex numbers.
vec2 turn_(vec2 p, vec2 by) { return vec2(p.x * by.x - p.y * by.y, p.x * by.y + p.y * by.x); }

#endif

#version 460
#include <spokes/v1/sprite_private.glsl>

// See Sprite and detail in sprite.go.
struct Sprite {
	uvec4 head; // position, ref and flips, first texel
	uvec4 tail; // size, tint, corner or detail, scale and turn
};

struct Detail {
	vec2 across, down, corner;
	uint flash, kind;
	float radius, stroke;
	uint first, count, loose;
	float sortOffset;
};

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Sprites { Sprite at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Details { Detail at[]; };

const uint FLIP_X = 1u << 29, FLIP_Y = 1u << 30, FLIP_DIAGONAL = 1u << 31, HAS_DETAIL = 1u << 31;
const uint LOOSE_CORNERS = 4u, TRIANGLE = 5u;
const uint UNCHANGED = 0x3c00u; // a scale of 1, and no turn

vec2 halves(uint pair) { return vec2(pair & 0xffffu, pair >> 16); }

bool wraps(uint ref) { return (ref & (0xfu << 24)) != 0u; }
int levelsOf(uint ref) { return textureQueryLevels(textures_[SLOT_(ref)]); }

// direction is exact at quarter turns.
vec2 direction(uint turn) {
	float angle = float(turn & 0x3fffu) * (6.28318531 / 65536.0);
	vec2 d = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
	if ((turn & 0x4000u) != 0u) d = vec2(-d.y, d.x);
	return (turn & 0x8000u) != 0u ? -d : d;
}

// plain unpacks the parallelogram of a sprite that has no detail.
Detail plain(Sprite s) {
	Detail d = Detail(vec2(0.0), vec2(0.0), vec2(0.0), 0u, IMAGE_, 0.0, 0.0, 0u, 0u, 0u, 0.0);
	vec2 size = halves(s.tail.x);
	d.across.x = size.x;
	d.down.y = size.y;
	d.corner = vec2(bitfieldExtract(int(s.tail.z), 0, 16), int(s.tail.z) >> 16) * 0.5;
	if (s.tail.w != UNCHANGED) {
		vec2 by = direction(s.tail.w >> 16) * unpackHalf2x16(s.tail.w).x;
		d.across = size.x * by;
		d.down = size.y * vec2(-by.y, by.x);
		d.corner = turn_(d.corner, by);
	}
	return d;
}

// image sets the varyings for corner c of an image, and reports whether its texels are square.
bool image(Sprite s, Detail d, vec2 c) {
	uint ref = s.head.z & (FLIP_X - 1u);
	if ((push_.flags & NEAREST_) != 0u) ref = withNearest(ref, true);

	vec2 first = halves(s.head.w & ~HAS_DETAIL), size = halves(s.tail.x), shown = size;
	if ((s.head.z & FLIP_X) != 0u) c.x = 1.0 - c.x;
	if ((s.head.z & FLIP_Y) != 0u) c.y = 1.0 - c.y;
	if ((s.head.z & FLIP_DIAGONAL) != 0u) {
		c = c.yx;
		size = size.yx;
	}
	vec2 all = vec2(sizeOf(ref, 0)), texel = 1.0 / all, inset = vec2(0.5);
	uint mode = ref;
	float level = 0.0;
	// The sampler keeps a whole texture to its edges, unless it wraps.
	if (size != all || wraps(ref)) {
		mode |= CLAMPED_;
		// A mipmap's texels are larger, so stay further in.
		float shrink = max(shown.x * shown.x / dot(d.across, d.across), shown.y * shown.y / dot(d.down, d.down)) / dot(push_.axis, push_.axis);
		if (shrink > 1.001) {
			level = 0.5 * log2(shrink);
			inset = min(vec2(exp2(min(ceil(level), float(levelsOf(ref) - 1)))), size) * 0.5;
		}
	}
	if (s.tail.y != 0xffffffffu || d.flash != 0u || !isDisplay(ref)) mode |= COLORED_;
	at_ = (first + size * c) * texel;
	bounds_ = vec4(first + inset, first + size - inset) * texel.xyxy;
	paint_ = uvec4(mode, s.tail.y, d.flash, floatBitsToUint(level));
	return withNearest(ref, false) != ref;
}

bool isSoft(Detail d) { return d.kind == BOX_ || d.kind == EDGES_; }

// shape sets the varyings for corner c of a shape, and returns c moved out far
// enough to take in the soft edge.
vec2 shape(Sprite s, Detail d, vec2 c) {
	paint_ = uvec4(SHAPE_ | d.kind, s.tail.y, d.flash, 0u);
	at_ = c;
	bounds_ = vec4(0.0, 0.0, d.radius, d.stroke);
	if (!isSoft(d)) return c;

	vec2 size = max(vec2(length(d.across), length(d.down)), 1e-6);
	vec2 spread = (2.0 * c - 1.0) / size * max(1.0 / length(push_.axis), float((push_.flags & WHOLE_) != 0u));
	if (d.kind == BOX_) {
		c += spread;
		at_ = (c - 0.5) * size;
		bounds_ = vec4(size * 0.5, d.radius, d.stroke);
		return c;
	}
	if ((d.loose >> uint(c.y) & 1u) == 0u) spread.y = 0.0;
	c += spread;
	at_ = d.corner + d.across * c.x + d.down * c.y;
	if (d.down.x != 0.0) at_ = at_.yx;
	bounds_ = vec4(d.first, d.count, 0.0, d.stroke);
	return c;
}

// triangle sets the varyings for a vertex of a mesh, and returns where it is.
// The quad's second triangle shrinks to a point.
vec2 triangle(Sprite s, Detail d, vec2 c, uint vertex) {
	at_ = c;
	bounds_ = vec4(0.0);
	paint_ = uvec4((push_.flags & NEAREST_) != 0u ? withNearest(d.count, true) : d.count, s.tail.y, d.first, 0u);
	return push_.edges.at[d.first + 2u * min(vertex, 2u)].xy;
}

void main() {
	uint index = uint(gl_VertexIndex) / 6u, vertex = uint(gl_VertexIndex) - 6u * index;
	vec2 c = vec2((0x32u >> vertex) & 1u, (0x2cu >> vertex) & 1u);
	Sprite s = Sprites(push_.sprites).at[index];
	Detail d;
	if (details_ && (s.head.w & HAS_DETAIL) != 0u) {
		d = Details(push_.details).at[s.tail.z];
	} else {
		d = plain(s);
	}

	bool square = false;
	if (d.kind == IMAGE_) {
		square = image(s, d, c);
	} else if (d.kind == TRIANGLE) {
		d.corner = triangle(s, d, c, vertex);
	} else {
		c = shape(s, d, c);
	}

	// Neighbours must come to the same bits for a corner that they share, so it
	// is summed in the world, near the camera, before anything is scaled.
	precise vec2 pos = uintBitsToFloat(s.head.xy), local = d.corner + d.across * c.x + d.down * c.y;
	bool snaps = d.across.x * d.across.y == 0.0 && (d.loose & LOOSE_CORNERS) == 0u && !isSoft(d);
	if ((push_.flags & WHOLE_) != 0u) {
		pos = floor(pos + 0.5);
		if (snaps) local = floor(local + 0.5);
	}
	precise vec2 world = (pos - push_.origin) + local;
	precise vec2 pixel = world.x * push_.axis + world.y * vec2(-push_.axis.y, push_.axis.x) + push_.atOrigin;

	// Moving corners to the pixel grid covers the same pixels, and keeps their
	// centres off the borders between texels, where rounding would choose.
	if (square && snaps && push_.axis.x * push_.axis.y == 0.0) pixel = floor(pixel + 0.497);
	gl_Position = vec4(pixel * push_.toClip - 1.0, 0.0, 1.0);
}

// Everything on a board is a quad with a signed distance field, so edges are smooth without MSAA.
// Lengths are in pixels, y points down, colors are sRGB, and the light comes from the upper left.

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) extra: vec3<f32>,
    @location(2) local: vec2<f32>,
    @location(3) shape: vec4<f32>,
    @location(4) color: vec4<f32>,
};

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) shape: vec4<f32>,
    @location(2) @interpolate(flat) extra: vec3<f32>,
    @location(3) @interpolate(flat) color: vec4<f32>,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var grain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var grain_sampler: sampler;

const LIGHT = vec3<f32>(-0.42, -0.52, 0.744);
const HALFWAY = vec3<f32>(-0.27, -0.34, 0.901);
const TAU = 6.2831853;

@vertex
fn vertex(in: Vertex) -> Fragment {
    return Fragment(vec4(in.position.xy, 0.5, 1.0), in.local, in.shape, in.extra, in.color);
}

// A cubic fit of the sRGB curve, since a software renderer pays dearly for pow().
fn linear(c: vec3<f32>) -> vec3<f32> {
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
}

fn coverage(distance: f32) -> f32 {
    return saturate(0.5 - distance);
}

fn rounded_box(p: vec2<f32>, half: vec2<f32>, radius: f32) -> f32 {
    let q = abs(p) - half + radius;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - radius;
}

fn over_shadow(color: vec3<f32>, body: f32, shadow: f32, opacity: f32) -> vec4<f32> {
    let alpha = body + shadow * (1.0 - body);
    return vec4(linear(color) * body / max(alpha, 0.001), alpha * opacity);
}

fn power16(x: f32) -> f32 {
    let x4 = x * x * x * x;
    return x4 * x4 * x4 * x4;
}

// Wood, felt or paper. shape: half size, corner radius, strength of the grain. extra: texture scale, falloff of the light.
@fragment
fn surface(in: Fragment) -> @location(0) vec4<f32> {
    let fiber = textureSampleLevel(grain, grain_sampler, in.local * in.extra.xy + 0.5, 0.0).r - 0.5;
    let from_lamp = in.local / in.shape.xy + vec2(0.45, 0.55);
    let shade = fiber * in.shape.w + in.extra.z * (0.7 - dot(from_lamp, from_lamp));
    // Darker wood is also redder.
    let color = in.color.rgb * (1.0 + shade * vec3(0.85, 1.0, 1.2));
    return vec4(linear(color), coverage(rounded_box(in.local, in.shape.xy, in.shape.z)));
}

// A flat rounded rectangle. shape: half size, corner radius, outline width or 0 to fill.
@fragment
fn slab(in: Fragment) -> @location(0) vec4<f32> {
    let edge = rounded_box(in.local, in.shape.xy, in.shape.z);
    let distance = select(edge, abs(edge + in.shape.w * 0.5) - in.shape.w * 0.5, in.shape.w > 0.0);
    return vec4(linear(in.color.rgb), in.color.a * coverage(distance));
}

// Slate or shell. shape: radius, 1 for white, height above the board. extra.xy: direction of the shell's lines.
@fragment
fn stone(in: Fragment) -> @location(0) vec4<f32> {
    let p = in.local / in.shape.x;
    let lift = in.shape.z;
    let spread = length(p - vec2(0.11, 0.17) * (1.0 + 2.5 * lift));
    let shadow = (0.85 - 0.4 * lift) * (1.0 - smoothstep(0.8 - 0.3 * lift, 1.17, spread));

    let r2 = dot(p, p);
    let normal = vec3(p * 0.92, sqrt(max(1.0 - 0.846 * r2, 0.0)));
    let diffuse = saturate(dot(normal, LIGHT));
    let gloss = power16(saturate(dot(normal, HALFWAY)));
    let band = abs(fract(dot(p, in.extra.xy) * 3.2 + r2 * 0.7) - 0.5);
    let slate = vec3(0.035, 0.038, 0.045) + diffuse * diffuse * vec3(0.10, 0.105, 0.115) + gloss * (0.13 + 0.13 * gloss);
    let shell = mix(vec3(0.74, 0.72, 0.665), vec3(0.99, 0.985, 0.96), diffuse * (1.35 - 0.35 * diffuse)) + gloss * 0.02 - band * 0.03;
    return over_shadow(mix(slate, shell, in.shape.y), coverage((sqrt(r2) - 1.0) * in.shape.x), shadow, in.color.a);
}

// A two-sided disc. shape: radius, 1 if white is up, height, cosine of its tilt. extra.x: signed sine of the tilt.
@fragment
fn disc(in: Fragment) -> @location(0) vec4<f32> {
    let p = in.local / in.shape.x;
    let width = max(in.shape.w, 0.02);
    let rim = in.extra.x * 0.13;
    let spread = length((p - vec2(0.07, 0.11) * (1.0 + 3.0 * in.shape.z)) / vec2(max(width, 0.3), 1.0));
    let shadow = (0.75 - 0.3 * in.shape.z) * (1.0 - smoothstep(0.85, 1.15, spread));

    // The outline is the face swept across the disc's thickness.
    let swept = vec2(max(abs(p.x) - abs(rim), 0.0) / width, p.y);
    let reach = length(swept);
    let slope = length(vec2(swept.x / width, swept.y)) / max(reach, 0.001);
    let body = coverage((reach - 1.0) * in.shape.x / max(slope, 1.0));

    let face = vec2((p.x - rim) / width, p.y);
    let radius = length(face);
    let toward = -dot(face, vec2(0.63, 0.78));
    let bevel = smoothstep(0.78, 1.0, radius);
    let light = toward * (0.25 + 0.9 * bevel) - 0.3 * bevel;
    let black = vec3(0.095, 0.10, 0.11) + light * 0.07 + max(light, 0.0) * bevel * 0.2;
    let white = vec3(0.93, 0.92, 0.885) + light * vec3(0.13, 0.135, 0.15);
    let side_is_white = select(in.shape.y, 1.0 - in.shape.y, p.x * rim < 0.0);
    let side = mix(vec3(0.06), vec3(0.74, 0.73, 0.69), side_is_white);
    let on_face = select(1.0, coverage((radius - 1.0) * in.shape.x * width), abs(rim) > 0.005);
    return over_shadow(mix(side, mix(black, white, in.shape.y), on_face), body, shadow, in.color.a);
}

// An ivory die. shape: half size, height. extra.xy: cosine and sine of its turn.
@fragment
fn die(in: Fragment) -> @location(0) vec4<f32> {
    let turn = mat2x2(in.extra.x, -in.extra.y, in.extra.y, in.extra.x);
    let size = min(in.shape.x, in.shape.y);
    let offset = vec2(0.10, 0.16) * size * (1.0 + 2.5 * in.shape.z);
    let spread = rounded_box(turn * (in.local - offset), in.shape.xy, size * 0.4) / size;
    let shadow = (0.7 - 0.3 * in.shape.z) * (1.0 - smoothstep(-0.15, 0.2, spread));

    let edge = rounded_box(turn * in.local, in.shape.xy, size * 0.34);
    let bevel = smoothstep(-0.26, 0.0, edge / size);
    let toward = -dot(in.local / size, vec2(0.63, 0.78));
    let light = toward * (0.035 + 0.13 * bevel) - 0.09 * bevel * bevel;
    return over_shadow(min(vec3(0.955, 0.935, 0.88) + light * vec3(1.0, 1.05, 1.2), vec3(1.0)), coverage(edge), shadow, 1.0);
}

// A circle drawn counterclockwise from the top. shape: radius, half width, share drawn, wobble of the hand.
@fragment
fn ring(in: Fragment) -> @location(0) vec4<f32> {
    let along = fract(atan2(-in.local.x, -in.local.y) / TAU + 0.06);
    let radius = in.shape.x * (1.0 + in.shape.w * sin(2.0 * TAU * along + in.extra.x));
    let width = in.shape.y * (1.0 + 4.0 * in.shape.w * sin(TAU * along + in.extra.x));
    let beyond = max(min(along - in.shape.z, 1.0 - along), 0.0) * TAU * in.shape.x;
    let distance = length(vec2(length(in.local) - radius, beyond)) - width;
    return vec4(linear(in.color.rgb), in.color.a * coverage(distance));
}

// A line with round ends along x. shape: half length, half width, share drawn, bow. extra.x: swell in the middle.
@fragment
fn stroke(in: Fragment) -> @location(0) vec4<f32> {
    let x = clamp(in.local.x, -in.shape.x, in.shape.x * (2.0 * in.shape.z - 1.0));
    let middle = 1.0 - x * x / (in.shape.x * in.shape.x);
    let distance = length(in.local - vec2(x, in.shape.w * middle)) - in.shape.y * (1.0 + in.extra.x * (middle - 1.0));
    return vec4(linear(in.color.rgb), in.color.a * coverage(distance));
}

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

// The looks, as in BoardLook. 0 is the classic one.
const FLAT = 1.0;
const NIGHT = 2.0;
const FLAT_BLACK = vec3<f32>(0.137, 0.157, 0.231);
const BLUE_GLOW = vec3<f32>(0.357, 0.549, 1.0);
const AMBER_GLOW = vec3<f32>(1.0, 0.702, 0.278);

@vertex
fn vertex(in: Vertex) -> Fragment {
    // z is the distance, so that a table in perspective is interpolated as one.
    return Fragment(vec4(in.position.xy, 0.5, 1.0) * in.position.z, in.local, in.shape, in.extra, in.color);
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

// A piece at night. `reach` is 1 at its outline.
fn glowing(is_white: f32, reach: f32, body: f32, opacity: f32) -> vec4<f32> {
    let glow = mix(BLUE_GLOW, AMBER_GLOW, is_white);
    let core = mix(vec3(0.043, 0.055, 0.094), vec3(1.0, 0.945, 0.839), is_white);
    let halo = saturate((1.5 - reach) * 2.0);
    let color = mix(core, glow, max(smoothstep(0.74, 0.97, reach), 1.0 - body));
    return vec4(linear(color), max(body, 0.3 * halo * halo * halo) * opacity);
}

// A line's ink, with what shines `glow` pixels beyond it.
fn inked(color: vec4<f32>, distance: f32, glow: f32) -> vec4<f32> {
    let halo = saturate(1.0 - distance / max(glow, 0.001)) * sign(glow);
    return vec4(linear(color.rgb), color.a * max(coverage(distance), 0.25 * halo * halo * halo));
}

fn rotate(turn: vec4<f32>, v: vec3<f32>) -> vec3<f32> {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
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

// Slate or shell. shape: radius, 1 for white, height above the board. extra: direction of the shell's lines, look.
@fragment
fn stone(in: Fragment) -> @location(0) vec4<f32> {
    let p = in.local / in.shape.x;
    let lift = in.shape.z;
    let spread = length(p - vec2(0.11, 0.17) * (1.0 + 2.5 * lift));
    let shadow = (0.85 - 0.4 * lift) * (1.0 - smoothstep(0.8 - 0.3 * lift, 1.17, spread));

    let r2 = dot(p, p);
    let body = coverage((sqrt(r2) - 1.0) * in.shape.x);
    if in.extra.z == NIGHT {
        return glowing(in.shape.y, sqrt(r2), body, in.color.a);
    } else if in.extra.z == FLAT {
        return over_shadow(mix(FLAT_BLACK, vec3(1.0), in.shape.y), body, 0.35 * coverage((spread - 0.9) * in.shape.x), in.color.a);
    }
    let normal = vec3(p * 0.92, sqrt(max(1.0 - 0.846 * r2, 0.0)));
    let diffuse = saturate(dot(normal, LIGHT));
    let gloss = power16(saturate(dot(normal, HALFWAY)));
    let band = abs(fract(dot(p, in.extra.xy) * 3.2 + r2 * 0.7) - 0.5);
    let slate = vec3(0.035, 0.038, 0.045) + diffuse * diffuse * vec3(0.10, 0.105, 0.115) + gloss * (0.13 + 0.13 * gloss);
    let shell = mix(vec3(0.74, 0.72, 0.665), vec3(0.99, 0.985, 0.96), diffuse * (1.35 - 0.35 * diffuse)) + gloss * 0.02 - band * 0.03;
    return over_shadow(mix(slate, shell, in.shape.y), body, shadow, in.color.a);
}

// A two-sided disc. shape: radius, 1 if white is up, height, cosine of its tilt. extra: signed sine of the tilt, 0, look.
@fragment
fn disc(in: Fragment) -> @location(0) vec4<f32> {
    let p = in.local / in.shape.x;
    let width = max(in.shape.w, 0.02);
    let rim = in.extra.x * 0.17;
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
    if in.extra.z == NIGHT {
        return glowing(mix(side_is_white, in.shape.y, on_face), max(reach, 0.9 - on_face), body, in.color.a);
    } else if in.extra.z == FLAT {
        let flat_color = mix(side, mix(FLAT_BLACK, vec3(1.0), in.shape.y), on_face);
        return over_shadow(flat_color, body, 0.35 * coverage((spread - 0.97) * in.shape.x), in.color.a);
    }
    return over_shadow(mix(side, mix(black, white, in.shape.y), on_face), body, shadow, in.color.a);
}

// An ivory die: what a cube and a ball have in common. shape: its turn, as a quaternion. extra: half its edge, height, look.
@fragment
fn die(in: Fragment) -> @location(0) vec4<f32> {
    let p = in.local / in.extra.x;
    let back = vec4(-in.shape.xyz, in.shape.w);
    let origin = rotate(back, vec3(p, 0.0));
    let ray = rotate(back, vec3(0.0, 0.0, 1.0));
    // Where the line of sight enters and leaves each pair of faces, and the ball.
    let slope = select(ray, vec3(0.0001), abs(ray) < vec3(0.0001));
    let middle = -origin / slope;
    let depth = 1.0 / abs(slope);
    let ball = sqrt(max(2.3 - dot(p, p), 0.0));
    let cube_front = min(min(middle.x + depth.x, middle.y + depth.y), middle.z + depth.z);
    let cube_back = max(max(middle.x - depth.x, middle.y - depth.y), middle.z - depth.z);
    let thickness = min(cube_front, ball) - max(cube_back, -ball);
    let body = saturate(thickness / max(fwidth(thickness), 0.0001));

    let hit = origin + ray * min(cube_front, ball);
    let hit4 = hit * hit * hit * hit;
    let normal = rotate(in.shape, normalize(hit * hit4 * hit4 * hit4 + 0.0001));
    let light = saturate(dot(normal, LIGHT));
    let ivory = mix(vec3(0.66, 0.63, 0.56), vec3(1.0, 0.985, 0.935), min(light * 1.25, 1.0));
    if in.extra.z == NIGHT {
        let halo = saturate((1.6 - length(p)) * 1.6);
        return vec4(linear(mix(AMBER_GLOW, ivory, body)), max(body, 0.4 * halo * halo));
    }
    let spread = length(p - vec2(0.2, 0.3) * (1.0 + 2.2 * in.extra.y));
    let shadow = (0.75 - 0.35 * in.extra.y) * (1.0 - smoothstep(0.95, 1.6, spread));
    let is_flat = in.extra.z == FLAT;
    let color = select(ivory, mix(vec3(0.8, 0.83, 0.88), vec3(1.0), smoothstep(0.45, 0.55, light)), is_flat);
    return over_shadow(color, body, select(shadow, 0.3 * saturate(shadow * 8.0 - 3.0), is_flat), 1.0);
}

// A circle drawn counterclockwise from the top. shape: radius, half width, share drawn, wobble of the hand. extra: its phase, glow.
@fragment
fn ring(in: Fragment) -> @location(0) vec4<f32> {
    let along = fract(atan2(-in.local.x, -in.local.y) / TAU + 0.06);
    let radius = in.shape.x * (1.0 + in.shape.w * sin(2.0 * TAU * along + in.extra.x));
    let width = in.shape.y * (1.0 + 4.0 * in.shape.w * sin(TAU * along + in.extra.x));
    let beyond = max(min(along - in.shape.z, 1.0 - along), 0.0) * TAU * in.shape.x;
    let distance = length(vec2(length(in.local) - radius, beyond)) - width;
    return inked(in.color, distance, in.extra.y);
}

// A line with round ends along x. shape: half length, half width, share drawn, bow. extra: swell in the middle, glow.
@fragment
fn stroke(in: Fragment) -> @location(0) vec4<f32> {
    let x = clamp(in.local.x, -in.shape.x, in.shape.x * (2.0 * in.shape.z - 1.0));
    let middle = 1.0 - x * x / (in.shape.x * in.shape.x);
    let distance = length(in.local - vec2(x, in.shape.w * middle)) - in.shape.y * (1.0 + in.extra.x * (middle - 1.0));
    return inked(in.color, distance, in.extra.y);
}

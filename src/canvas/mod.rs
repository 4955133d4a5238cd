//! What lies under egui: shapes drawn by our own shaders, listed anew in each frame.

mod materials;
mod perspective;
mod render;
mod textures;

use bevy::{math::Quat, prelude::Resource};
use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};
pub use materials::Surface;
pub use perspective::Perspective;
pub use render::plugin;
use visavis_rules::Color;
use visavis_view::BoardLook;

/// Each layer is one mesh and one draw call. They are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layer {
    Backdrop,
    Wood,
    Cloth,
    Slab,
    Marker,
    Stone,
    Disc,
    Die,
    Ring,
    Stroke,
}

impl Layer {
    const ALL: [Self; 10] = [
        Self::Backdrop,
        Self::Wood,
        Self::Cloth,
        Self::Slab,
        Self::Marker,
        Self::Stone,
        Self::Disc,
        Self::Die,
        Self::Ring,
        Self::Stroke,
    ];
}

/// A quad in pixels. assets/shaders/paint.wgsl says what `shape` and `extra` mean in each layer.
#[derive(Clone, Copy, PartialEq)]
struct Quad {
    center: Pos2,
    /// Around the center, before the turn.
    bounds: Rect,
    /// Where the quad's x axis points.
    axis: Vec2,
    shape: [f32; 4],
    extra: [f32; 3],
    color: Color32,
    /// With the pixels to a point.
    perspective: Option<(Perspective, f32)>,
}

/// A stone, disc or die in mid-motion.
#[derive(Clone, Copy)]
pub struct Pose {
    pub center: Pos2,
    pub radius: f32,
    /// From 0 on the board to 1 in the hand.
    pub lift: f32,
    pub opacity: f32,
}

impl Pose {
    pub fn resting(center: Pos2, radius: f32) -> Self {
        Self { center, radius, lift: 0.0, opacity: 1.0 }
    }
}

/// A pen or marker.
#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color32,
    pub width: f32,
    /// How far the line strays from true, as a share of its size; 0 for a ruler.
    pub wobble: f32,
}

#[derive(Resource, Default)]
pub struct Canvases {
    pub main: Canvas,
    pub stream: Canvas,
}

/// The render layer of the stream window's canvas. The main window's is 0.
pub const STREAM_LAYER: usize = 1;

/// Takes egui's points.
#[derive(Default)]
pub struct Canvas {
    layers: [Vec<Quad>; Layer::ALL.len()],
    pixels: Vec2,
    scale: f32,
    is_high_contrast: bool,
    look: BoardLook,
    perspective: Option<Perspective>,
}

impl Canvas {
    /// High contrast has a look of its own.
    pub fn begin(&mut self, size: Vec2, pixels_per_point: f32, look: BoardLook, is_high_contrast: bool) {
        self.look = if is_high_contrast { BoardLook::Classic } else { look };
        self.is_high_contrast = is_high_contrast;
        self.layers.iter_mut().for_each(Vec::clear);
        self.pixels = size * pixels_per_point;
        self.scale = pixels_per_point;
    }

    /// For what is drawn from now on.
    pub fn set_perspective(&mut self, perspective: Option<Perspective>) {
        self.perspective = perspective;
    }

    pub fn look(&self) -> BoardLook {
        self.look
    }

    /// A panel under a board, which egui would draw over it.
    pub fn backdrop(&mut self, rect: Rect, radius: f32, color: Color32) {
        self.rectangle(Layer::Backdrop, rect, radius, 0.0, [0.0; 3], color);
    }

    pub fn surface(&mut self, rect: Rect, radius: f32, surface: Surface) {
        let whole = [1.0 / (rect.width() * self.scale), 1.0 / (rect.height() * self.scale)];
        let tiled = [1.0 / (textures::FIBER_SIZE as f32 * self.scale.round().max(1.0)); 2];
        // A small board shows only a part of the plank, or its grain would shimmer.
        let plank = [whole[0].min(1.0 / 700.0), whole[1]];
        let is_wood = matches!(surface, Surface::Wood | Surface::DarkWood);
        let (layer, [across, down]) = if is_wood { (Layer::Wood, plank) } else { (Layer::Cloth, tiled) };
        let (color, grain, falloff) =
            if self.is_high_contrast { surface.in_high_contrast() } else { surface.material(self.look) };
        self.rectangle(layer, rect, radius, grain, [across, down, falloff], color);
    }

    /// For a board's letters: like its lines, but brighter at night.
    pub fn letter_ink(&self, usual: Color32) -> Color32 {
        match self.look {
            BoardLook::Night => Color32::from_rgb(140, 156, 206),
            BoardLook::Flat if usual.intensity() > 0.5 => Color32::WHITE,
            _ => self.ink(usual),
        }
    }

    /// For a board's lines, which high contrast makes black or white.
    pub fn ink(&self, usual: Color32) -> Color32 {
        match usual.intensity() {
            _ if self.look == BoardLook::Night => Color32::from_rgb(61, 77, 128),
            _ if !self.is_high_contrast => usual,
            ..0.5 => Color32::BLACK,
            _ => Color32::WHITE,
        }
    }

    pub fn fill(&mut self, rect: Rect, radius: f32, color: Color32) {
        self.outline(rect, radius, 0.0, color);
    }

    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, color: Color32) {
        self.rectangle(Layer::Slab, rect, radius, width * self.scale, [0.0; 3], color);
    }

    pub fn dot(&mut self, center: Pos2, radius: f32, color: Color32) {
        self.fill(Rect::from_center_size(center, Vec2::splat(2.0 * radius)), radius, color);
    }

    /// A level or upright line on whole pixels, so that it stays sharp at any scale.
    pub fn rule(&mut self, from: Pos2, to: Pos2, width: f32, color: Color32) {
        let width = Vec2::splat((width * self.scale).round().max(1.0));
        let corner = |at: Pos2| (at * self.scale - width / 2.0).round();
        self.fill(Rect::from_min_max(corner(from), corner(to) + width) / self.scale, 0.0, color);
    }

    /// `seed` turns the shell's lines, so that no two white stones are alike.
    pub fn stone(&mut self, pose: Pose, color: Color, seed: f32) {
        self.piece(Layer::Stone, pose, [color.index() as f32, pose.lift, 0.0], [seed.cos(), seed.sin()]);
    }

    /// `tilt` goes from -π/2 to π/2, and is 0 for a disc that lies flat with `up` showing.
    pub fn disc(&mut self, pose: Pose, up: Color, tilt: f32) {
        self.piece(Layer::Disc, pose, [up.index() as f32, pose.lift, tilt.cos()], [tilt.sin(), 0.0]);
    }

    /// A cube, turned so from facing the viewer. The pose's radius is half its edge.
    pub fn die(&mut self, pose: Pose, turn: Quat) {
        let half = pose.radius * self.scale;
        let extra = [half, pose.lift, f32::from(self.look as u8)];
        let quad = self.push(Layer::Die, pose.center, Vec2::splat(half * 1.6), turn.to_array(), extra, Color32::WHITE);
        quad.bounds.max += vec2(0.3, 0.45) * half * (1.0 + 2.0 * pose.lift);
    }

    pub fn ring(&mut self, center: Pos2, radius: f32, pen: Pen, drawn: f32) {
        let radius = radius * self.scale;
        let (width, glow) = (pen.width * self.scale, self.glow(pen));
        let shape = [radius, width / 2.0, drawn, pen.wobble];
        let phase = (center.x + 2.0 * center.y) * self.scale / radius;
        self.push(Layer::Ring, center, Vec2::splat(radius * 1.1 + width + glow), shape, [phase, glow, 0.0], pen.color);
    }

    pub fn stroke(&mut self, from: Pos2, to: Pos2, pen: Pen, drawn: f32) {
        self.line(Layer::Stroke, from, to, pen, drawn);
    }

    /// A stroke under the pieces.
    pub fn marker(&mut self, from: Pos2, to: Pos2, pen: Pen, drawn: f32) {
        self.line(Layer::Marker, from, to, pen, drawn);
    }

    fn line(&mut self, layer: Layer, from: Pos2, to: Pos2, pen: Pen, drawn: f32) {
        let half = from.distance(to) * self.scale / 2.0;
        let width = pen.width * self.scale;
        if drawn <= 0.0 || half <= 0.0 {
            return;
        }
        let bow = pen.wobble * half;
        let swell = if pen.wobble == 0.0 { 0.0 } else { 0.3 };
        let glow = self.glow(pen);
        let reach = vec2(half + width + glow, width / 2.0 + bow.abs() + glow);
        self.push(layer, from.lerp(to, 0.5), reach, [half, width / 2.0, drawn, bow], [swell, glow, 0.0], pen.color)
            .axis = (to - from).normalized();
    }

    /// How far a line shines, in pixels.
    fn glow(&self, pen: Pen) -> f32 {
        if self.look == BoardLook::Night { (pen.width * 2.0).min(26.0) * self.scale } else { 0.0 }
    }

    fn rectangle(&mut self, layer: Layer, rect: Rect, radius: f32, last: f32, extra: [f32; 3], color: Color32) {
        let half = rect.size() * self.scale / 2.0;
        self.push(layer, rect.center(), half, [half.x, half.y, radius * self.scale, last], extra, color);
    }

    fn piece(&mut self, layer: Layer, pose: Pose, [a, b, c]: [f32; 3], [d, e]: [f32; 2]) {
        if self.is_high_contrast && pose.lift == 0.0 && pose.opacity == 1.0 {
            self.ring(pose.center, pose.radius, Pen { color: Color32::BLACK, width: 1.5, wobble: 0.0 }, 1.0);
        }
        let radius = pose.radius * self.scale;
        let color = Color32::from_white_alpha((pose.opacity * 255.0) as u8);
        let (reach, look) = (if self.look == BoardLook::Night { 1.5 } else { 1.08 }, f32::from(self.look as u8));
        let quad = self.push(layer, pose.center, Vec2::splat(radius * reach), [radius, a, b, c], [d, e, look], color);
        // Only the shadow needs more room, and every pixel counts on a software renderer.
        quad.bounds.max += vec2(0.19, 0.25) * radius * (1.0 + 2.0 * pose.lift);
    }

    fn push(
        &mut self,
        layer: Layer,
        center: Pos2,
        reach: Vec2,
        shape: [f32; 4],
        extra: [f32; 3],
        color: Color32,
    ) -> &mut Quad {
        let bounds = Rect::from_center_size(Pos2::ZERO, 2.0 * reach).expand(1.0);
        self.layers[layer as usize].push_mut(Quad {
            center: center * self.scale,
            bounds,
            axis: Vec2::X,
            shape,
            extra,
            color,
            perspective: self.perspective.map(|perspective| (perspective, self.scale)),
        })
    }
}

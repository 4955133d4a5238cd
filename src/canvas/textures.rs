//! The grain of wood and cloth, baked once at the start. Color and light are added by the shader.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::Image,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

pub const FIBER_SIZE: u32 = 128;

/// Straight-grained, like a quarter-sawn go board. Little changes along the grain, so few rows do.
pub fn wood() -> Image {
    bake(1024, 128, |x, y| {
        let x = x as f32 / 1024.0;
        let y = y as f32 / 128.0;
        let across = x + 0.022 * noise(x * 3.0, y * 1.6) + 0.003 * noise(x * 14.0 + 9.0, y * 5.0);
        let year = (across * 58.0 + 5.0 * noise(across * 8.0, 3.5)).fract();
        // Each year's ring darkens slowly and ends sharply.
        let ring = year.powi(3) * ((1.0 - year) * 7.0).min(1.0) * (0.3 + noise(across * 25.0, y * 2.0 + 20.0));
        let pores = noise(across * 430.0, y * 22.0) - 0.5;
        0.58 - 0.55 * ring + 0.26 * pores + 0.3 * (noise(across * 11.0, y * 0.8 + 7.0) - 0.5)
    })
}

/// Fine noise that tiles, for felt and paper.
pub fn fiber() -> Image {
    bake(FIBER_SIZE, FIBER_SIZE, |x, y| {
        let at = |dx, dy| hash((x + dx) % FIBER_SIZE, (y + dy) % FIBER_SIZE);
        0.5 * at(0, 0) + 0.25 * at(1, 0) + 0.25 * at(0, 1)
    })
}

fn bake(width: u32, height: u32, shade: impl Fn(u32, u32) -> f32) -> Image {
    let texels = (0..width * height).map(|index| (shade(index % width, index / width) * 255.0) as u8).collect();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image =
        Image::new(size, TextureDimension::D2, texels, TextureFormat::R8Unorm, RenderAssetUsages::RENDER_WORLD);
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::MirrorRepeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// From 0 to 1.
fn hash(x: u32, y: u32) -> f32 {
    let mut bits = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 16) as f32 / 65535.0
}

/// Smooth value noise from 0 to 1, for coordinates that are not negative.
fn noise(x: f32, y: f32) -> f32 {
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let row = |y| blend(hash(x as u32, y), hash(x as u32 + 1, y), x.fract());
    blend(row(y as u32), row(y as u32 + 1), y.fract())
}

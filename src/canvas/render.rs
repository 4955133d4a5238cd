//! Hands the canvas to Bevy: a mesh and a material for each layer.

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages, uuid_handle},
    camera::visibility::{NoFrustumCulling, RenderLayers},
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::{Shader, ShaderRef},
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};
use bevy_egui::{EguiPostUpdateSet, egui};

use super::{Canvases, Layer, Quad, STREAM_LAYER, textures};

const SHADER: Handle<Shader> = uuid_handle!("6f1d7c0e-3b52-4a89-9d14-a7e25c80f3b6");

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../assets/shaders/paint.wgsl"), "paint.wgsl");
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    app.init_resource::<Canvases>()
        .add_plugins(Material2dPlugin::<Paint>::default())
        .add_systems(Startup, spawn_layers)
        // Otherwise new meshes and glyphs would reach the screen a frame late, and that frame may never come.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(PostUpdate, update_meshes.after(EguiPostUpdateSet::EndPass).before(AssetEventSystems));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(EntryPoint)]
struct Paint {
    #[texture(0)]
    #[sampler(1)]
    grain: Handle<Image>,
    layer: Layer,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EntryPoint(&'static str);

impl From<&Paint> for EntryPoint {
    fn from(paint: &Paint) -> Self {
        Self(match paint.layer {
            Layer::Backdrop | Layer::Slab => "slab",
            Layer::Wood | Layer::Cloth => "surface",
            Layer::Stone => "stone",
            Layer::Disc => "disc",
            Layer::Die => "die",
            Layer::Ring => "ring",
            Layer::Marker | Layer::Stroke => "stroke",
        })
    }
}

impl Material2d for Paint {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.entry_point = Some(key.bind_group_data.0.into());
        }
        Ok(())
    }
}

/// What a layer's mesh holds at present.
#[derive(Component)]
struct Drawn {
    is_stream: bool,
    layer: Layer,
    quads: Vec<Quad>,
    pixels: egui::Vec2,
}

fn spawn_layers(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<Paint>>,
    mut images: ResMut<Assets<Image>>,
) {
    let wood = images.add(textures::wood());
    let fiber = images.add(textures::fiber());
    for (layer, is_stream) in Layer::ALL.into_iter().flat_map(|layer| [(layer, false), (layer, true)]) {
        let grain = if layer == Layer::Wood { wood.clone() } else { fiber.clone() };
        commands.spawn((
            Drawn { is_stream, layer, quads: Vec::new(), pixels: egui::Vec2::ZERO },
            Mesh2d(meshes.add(mesh(&[], egui::Vec2::splat(1.0)))),
            MeshMaterial2d(paints.add(Paint { grain, layer })),
            Transform::from_xyz(0.0, 0.0, f32::from(layer as u8)),
            NoFrustumCulling,
            RenderLayers::layer(if is_stream { STREAM_LAYER } else { 0 }),
        ));
    }
}

fn update_meshes(canvases: Res<Canvases>, mut layers: Query<(&mut Drawn, &Mesh2d)>, mut meshes: ResMut<Assets<Mesh>>) {
    for (mut drawn, handle) in &mut layers {
        let canvas = if drawn.is_stream { &canvases.stream } else { &canvases.main };
        let quads = &canvas.layers[drawn.layer as usize];
        if drawn.quads != *quads || drawn.pixels != canvas.pixels {
            let _ = meshes.insert(handle, mesh(quads, canvas.pixels));
            drawn.quads.clone_from(quads);
            drawn.pixels = canvas.pixels;
        }
    }
}

/// The standard attributes carry our data, which spares a vertex layout of our own.
fn mesh(quads: &[Quad], pixels: egui::Vec2) -> Mesh {
    // Bevy cannot hold an empty mesh.
    let nothing = [Quad {
        center: egui::Pos2::ZERO,
        bounds: egui::Rect::ZERO,
        axis: egui::Vec2::X,
        shape: [1.0; 4],
        extra: [0.0; 3],
        color: egui::Color32::TRANSPARENT,
        perspective: None,
    }];
    let quads = if quads.is_empty() { &nothing } else { quads };
    let corners = || {
        quads.iter().flat_map(|quad| {
            [quad.bounds.left_top(), quad.bounds.left_bottom(), quad.bounds.right_bottom(), quad.bounds.right_top()]
                .map(|local| (quad, local))
        })
    };
    let clip_position = |(quad, local): (&Quad, egui::Pos2)| {
        let at = quad.center + quad.axis * local.x - quad.axis.rot90() * local.y;
        let (at, distance) = quad.perspective.map_or((at, 1.0), |(perspective, scale)| {
            let (seen, distance) = perspective.project(at / scale);
            (seen * scale, distance)
        });
        [2.0 * at.x / pixels.x - 1.0, 1.0 - 2.0 * at.y / pixels.y, distance]
    };
    let color = |(quad, _): (&Quad, _)| quad.color.to_srgba_unmultiplied().map(|part| f32::from(part) / 255.0);
    let indices = (0..quads.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners().map(clip_position).collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, corners().map(|(quad, _)| quad.extra).collect::<Vec<_>>())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            corners().map(|(_, local)| [local.x, local.y]).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, corners().map(|(quad, _)| quad.shape).collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, corners().map(color).collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(indices.collect()))
}

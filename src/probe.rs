//! For tests and benchmarks that drive the window with a real mouse: if `VISAVIS_PROBE` names a
//! file, each frame writes there what can be clicked, and where. CONTRIBUTING.md has the format.

use std::{collections::HashMap, fmt::Write, fs, path::PathBuf, sync::LazyLock};

use bevy::prelude::{Single, With};
use bevy_egui::{
    EguiOutput, PrimaryEguiContext,
    egui::{Context, Id, Rect, Shape, Ui, accesskit_root_id},
};

use crate::look;

static FILE: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::var_os("VISAVIS_PROBE").map(PathBuf::from));

pub fn note(ui: &Ui, name: &str, rect: Rect) {
    if FILE.is_some() && !ui.is_sizing_pass() && ui.clip_rect().contains(rect.center()) {
        let pixels = rect * ui.pixels_per_point();
        ui.data_mut(|data| {
            let lines = data.get_temp_mut_or_default::<String>(Id::new("probe"));
            let _ = writeln!(lines, "{name} {} {} {} {}", pixels.left(), pixels.top(), pixels.width(), pixels.height());
        });
    }
}

/// `suffix` is added to the file's name, for a second window.
pub fn publish(ctx: &Context, suffix: &str, animating: bool) {
    if FILE.is_some() {
        let mut lines = ctx.data_mut(|data| data.remove_temp::<String>(Id::new("probe"))).unwrap_or_default();
        look::each_text(ctx, |shape| {
            if let Shape::Text(text) = shape {
                let letters = text.galley.rows.iter().flat_map(|row| &row.glyphs).map(|glyph| glyph.chr);
                let _ = writeln!(lines, "text {}", letters.collect::<String>());
            }
        });
        let (frame, was_clicked) = (ctx.cumulative_frame_nr(), ctx.input(|input| input.pointer.any_released()));
        let last_click = Id::new("probe-click");
        if was_clicked {
            ctx.data_mut(|data| data.insert_temp(last_click, frame));
        }
        if let Some(clicked) = ctx.data(|data| data.get_temp::<u64>(last_click)) {
            let _ = writeln!(lines, "clicked {clicked} 0 0 0");
        }
        let size = ctx.viewport_rect().size() * ctx.pixels_per_point();
        let text = format!("frame {frame} {} {} {}\n{lines}", u8::from(animating), size.x, size.y);
        write(suffix, &text);
    }
}

/// Whether the probe stands in for a screen reader.
pub fn reads_tree() -> bool {
    static WANTED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("VISAVIS_PROBE_TREE").is_some());
    *WANTED
}

/// The tree that AccessKit is handed, a node to a line.
pub fn publish_tree(output: Single<&EguiOutput, With<PrimaryEguiContext>>) {
    if !reads_tree() {
        return;
    }
    let Some(update) = &output.platform_output.accesskit_update else { return };
    let nodes: HashMap<_, _> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut lines = String::new();
    let mut pending = vec![accesskit_root_id().accesskit_id()];
    while let Some(node) = pending.pop().and_then(|id| nodes.get(&id)) {
        let _ = writeln!(lines, "{:?} {}", node.role(), node.label().or(node.value()).unwrap_or_default());
        pending.extend(node.children().iter().rev());
    }
    write("-tree", &lines);
}

fn write(suffix: &str, text: &str) {
    if let Some(mut file) = FILE.clone() {
        file.as_mut_os_string().push(suffix);
        let draft = file.with_extension("draft");
        let _ = fs::write(&draft, text).and_then(|()| fs::rename(draft, file));
    }
}

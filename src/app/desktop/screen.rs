//! Drawing into the window, and reading its mouse and keys.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::{Key, Rect, pos2};
use winit::event::WindowEvent;
use winit::window::{Fullscreen, Window};

use super::Controls;
use super::mirror::Mirror;
use super::surface::Surface;
use crate::ui::billboard::Billboard;
use render::{Blitter, COLOR, EguiFrame, EguiRenderer, Gpu, texture_descriptor};

/// egui works on encoded colours, so it sees the picture's bytes as they are.
const ENCODED: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// How the pictures reach the window.
pub enum Outlet {
    Direct(Box<Surface>),
    Mirror(Box<Mirror>),
}

pub struct Screen {
    pub shows_desk: bool,
    /// The size of the picture's part of the window, in pixels.
    pub picture_size: [u32; 2],
    picture: Option<(wgpu::TextureView, egui::TextureId)>,
    billboard: Option<Billboard>,
    is_full: bool,
    blitter: Blitter,
    egui_renderer: EguiRenderer,
    state: egui_winit::State,
    events: Receiver<WindowEvent>,
    /// The window's, in pixels. Nothing while Windows has it minimised.
    size: [u32; 2],
    is_covered: bool,
    outlet: Outlet,
    window: Arc<Window>,
    gpu: Gpu,
}

impl Screen {
    pub(super) fn new(gpu: Gpu, window: Arc<Window>, outlet: Outlet, events: Receiver<WindowEvent>) -> Self {
        let format = if let Outlet::Direct(surface) = &outlet { surface.format() } else { Mirror::FORMAT };
        let size = window.inner_size();
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.style_mut_of(egui::Theme::Dark, |style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(215);
            style.visuals.widgets.inactive.fg_stroke.color = egui::Color32::from_gray(235);
        });
        let font = egui::FontData::from_static(dejavu::sans::regular());
        let family = egui::epaint::text::InsertFontFamily {
            family: egui::FontFamily::Proportional,
            priority: egui::epaint::text::FontPriority::Lowest,
        };
        // The desk's own font is too light to be read from afar.
        let sturdy = egui::epaint::text::InsertFontFamily { family: Billboard::font(), ..family.clone() };
        context.add_font(egui::epaint::text::FontInsert::new("built-in", font, vec![family, sturdy]));
        Self {
            shows_desk: true,
            picture_size: [size.width, size.height].map(|side| side.max(1)),
            picture: None,
            billboard: None,
            is_full: false,
            blitter: Blitter::new(&gpu.device, COLOR),
            egui_renderer: EguiRenderer::new(&gpu, format),
            state: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                None,
            ),
            events,
            size: size.into(),
            is_covered: false,
            outlet,
            window,
            gpu,
        }
    }

    /// False while the window is minimised, and where the desktop tells that it is wholly covered.
    pub fn is_seen(&self) -> bool {
        !self.is_covered && self.window.is_minimized() != Some(true)
    }

    /// A demo fills the monitor, unless the desk is called back.
    pub fn set_billboard(&mut self, billboard: Option<Billboard>) {
        if billboard.is_some() != self.billboard.is_some() {
            self.shows_desk = billboard.is_none();
        }
        let is_full = billboard.is_some() && !self.shows_desk;
        if std::mem::replace(&mut self.is_full, is_full) != is_full {
            self.window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
        self.billboard = billboard;
    }

    /// Takes in the window's events. Returns false once it has been closed.
    pub fn stays_open(&mut self) -> bool {
        loop {
            match self.events.try_recv() {
                Ok(WindowEvent::CloseRequested | WindowEvent::Destroyed) | Err(TryRecvError::Disconnected) => {
                    return false;
                }
                Err(TryRecvError::Empty) => return true,
                Ok(event) => {
                    match event {
                        WindowEvent::Resized(size) => self.size = size.into(),
                        WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
                        _ => {}
                    }
                    let _ = self.state.on_window_event(&self.window, &event);
                }
            }
        }
    }

    /// The texture that the window shows.
    pub fn picture(&mut self, size: [u32; 2]) -> wgpu::TextureView {
        let is_stale =
            |(view, _): &mut (wgpu::TextureView, _)| [view.texture().width(), view.texture().height()] != size;
        if let Some((_, id)) = self.picture.take_if(is_stale) {
            self.egui_renderer.renderer.free_texture(&id);
        }
        let make = || {
            let plain = texture_descriptor(
                size,
                1,
                COLOR,
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            );
            let texture =
                self.gpu.device.create_texture(&wgpu::TextureDescriptor { view_formats: &[ENCODED], ..plain });
            let encoded =
                texture.create_view(&wgpu::TextureViewDescriptor { format: Some(ENCODED), ..Default::default() });
            (
                texture.create_view(&Default::default()),
                self.egui_renderer.renderer.register_native_texture(
                    &self.gpu.device,
                    &encoded,
                    wgpu::FilterMode::Linear,
                ),
            )
        };
        self.picture.get_or_insert_with(make).0.clone()
    }

    /// Copies the left eye into the picture.
    pub fn mirror(&mut self, encoder: &mut wgpu::CommandEncoder, eyes: &wgpu::Texture) {
        let dimension = Some(wgpu::TextureViewDimension::D2);
        let left = eyes.create_view(&wgpu::TextureViewDescriptor {
            dimension,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let shrink = eyes.width().div_ceil(1200);
        let picture = self.picture([eyes.width() / shrink, eyes.height() / shrink]);
        self.blitter.copy(&self.gpu.device, encoder, &left, &picture);
    }

    /// Shows the picture with the desk, which may be a strip at its foot, and returns what the user did on the picture.
    pub fn present(&mut self, hint: &str, is_strip: bool, mut desk: impl FnMut(&mut egui::Ui)) -> Controls {
        let (input, context) = (self.state.take_egui_input(&self.window), self.state.egui_ctx().clone());
        let mut controls = Controls::default();
        let mut output = context.run_ui(input, |ui| {
            self.shows_desk ^= ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::F1));
            self.shows_desk |= self.is_full && ui.input(|input| input.key_pressed(Key::Escape));
            let was_typing = ui.ctx().egui_wants_keyboard_input();
            if is_strip {
                egui::Panel::bottom("strip").resizable(false).show(ui, &mut desk);
            } else if self.shows_desk {
                egui::Panel::right("desk")
                    .exact_size(320.0)
                    .resizable(false)
                    .show(ui, |ui| egui::ScrollArea::vertical().show(ui, &mut desk));
            }
            let area = ui.allocate_response(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
            self.picture_size = <[f32; 2]>::from(area.rect.size() * ui.pixels_per_point())
                .map(|side| (side.round() as u32).clamp(16, 8192));
            if let Some((view, id)) = &self.picture {
                // Cropped to fill its area.
                let ratio =
                    area.rect.size() / egui::vec2(view.texture().width() as f32, view.texture().height() as f32);
                ui.painter().image(
                    *id,
                    area.rect,
                    Rect::from_center_size(pos2(0.5, 0.5), ratio / ratio.max_elem()),
                    egui::Color32::WHITE,
                );
            }
            self.billboard.iter().for_each(|billboard| billboard.paint(ui.painter(), area.rect));
            ui.painter().text(
                area.rect.left_bottom() + egui::vec2(8.0, -6.0),
                egui::Align2::LEFT_BOTTOM,
                hint,
                egui::FontId::proportional(14.0),
                egui::Color32::WHITE,
            );
            controls = Controls::read(&area, !was_typing && !ui.ctx().egui_wants_keyboard_input());
        });
        self.state.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let egui_frame = EguiFrame::new(&context, output);
        match &mut self.outlet {
            Outlet::Direct(surface) => {
                surface.show(self.size, |target| self.egui_renderer.paint(&self.gpu, egui_frame, target))
            }
            Outlet::Mirror(mirror) => {
                let egui_frame = egui_frame.shrunk(Mirror::shrinkage(self.size));
                mirror.show(self.size, |target| self.egui_renderer.paint(&self.gpu, egui_frame, target));
            }
        }
        controls
    }
}

//! Drawing into the window, and reading its mouse and keys.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::{Key, Rect, pos2};
use winit::event::WindowEvent;
use winit::window::{Fullscreen, Window};

use super::Controls;
use super::mirror::Mirror;
use super::surface::Surface;
use crate::ui::spectator_text::SpectatorText;
use render::{Blitter, COLOR, EguiFrame, EguiRenderer, Gpu, texture_descriptor};

/// egui works on encoded colours, so it sees the picture's bytes as they are.
const ENCODED: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// How the pictures reach the window.
pub enum ScreenOutput {
    Direct(Box<Surface>),
    Mirror(Box<Mirror>),
}

/// The window, as the frames' thread uses it.
pub struct Screen {
    pub shows_operator_window: bool,
    /// The size of the picture's part of the window, in pixels.
    pub picture_size: [u32; 2],
    picture: Option<(wgpu::TextureView, egui::TextureId)>,
    spectator_text: Option<SpectatorText>,
    is_fullscreen: bool,
    blitter: Blitter,
    egui_renderer: EguiRenderer,
    state: egui_winit::State,
    events: Receiver<WindowEvent>,
    /// The window's, in pixels. Nothing while Windows has it minimised.
    size: [u32; 2],
    is_covered: bool,
    screen_output: ScreenOutput,
    window: Arc<Window>,
    gpu: Gpu,
}

impl Screen {
    pub(super) fn new(
        gpu: Gpu,
        window: Arc<Window>,
        screen_output: ScreenOutput,
        events: Receiver<WindowEvent>,
    ) -> Self {
        let format = if let ScreenOutput::Direct(surface) = &screen_output { surface.format() } else { Mirror::FORMAT };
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
        // The operator window's font is too light to be read from afar.
        let sturdy = egui::epaint::text::InsertFontFamily { family: SpectatorText::font(), ..family.clone() };
        context.add_font(egui::epaint::text::FontInsert::new("built-in", font, vec![family, sturdy]));
        Self {
            shows_operator_window: true,
            picture_size: [size.width, size.height].map(|side| side.max(1)),
            picture: None,
            spectator_text: None,
            is_fullscreen: false,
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
            screen_output,
            window,
            gpu,
        }
    }

    /// False while the window is minimised, and where the desktop tells that it is wholly covered.
    pub fn is_seen(&self) -> bool {
        !self.is_covered && self.window.is_minimized() != Some(true)
    }

    /// A demo fills the monitor, unless the operator calls their controls back.
    pub fn set_spectator_text(&mut self, spectator_text: Option<SpectatorText>) {
        if spectator_text.is_some() != self.spectator_text.is_some() {
            self.shows_operator_window = spectator_text.is_none();
        }
        let is_fullscreen = spectator_text.is_some() && !self.shows_operator_window;
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.spectator_text = spectator_text;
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

    /// Shows the picture with the controls, beside it or as a strip at its foot. Returns what the user did on it.
    pub fn present(&mut self, hint: &str, is_strip: bool, mut add_controls: impl FnMut(&mut egui::Ui)) -> Controls {
        let input = self.state.take_egui_input(&self.window);
        let context = self.state.egui_ctx().clone();
        let mut controls = Controls::default();
        let mut output = context.run_ui(input, |ui| {
            if ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::F1)) {
                self.shows_operator_window = !self.shows_operator_window;
            }
            if self.is_fullscreen && ui.input(|input| input.key_pressed(Key::Escape)) {
                self.shows_operator_window = true;
            }
            let was_typing = ui.ctx().egui_wants_keyboard_input();
            if is_strip {
                egui::Panel::bottom("strip").resizable(false).show(ui, &mut add_controls);
            } else if self.shows_operator_window {
                egui::Panel::right("operator")
                    .exact_size(320.0)
                    .resizable(false)
                    .show(ui, |ui| egui::ScrollArea::vertical().show(ui, &mut add_controls));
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
            if let Some(spectator_text) = &self.spectator_text {
                spectator_text.paint(ui.painter(), area.rect);
            }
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
        match &mut self.screen_output {
            ScreenOutput::Direct(surface) => {
                surface.show(self.size, |target| self.egui_renderer.paint(&self.gpu, egui_frame, target))
            }
            ScreenOutput::Mirror(mirror) => {
                let egui_frame = egui_frame.shrunk(Mirror::shrinkage(self.size));
                mirror.show(self.size, |target| self.egui_renderer.paint(&self.gpu, egui_frame, target));
            }
        }
        controls
    }
}

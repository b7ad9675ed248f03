//! The panel in the room: where it hangs, what it shows, and what is pressed on it.

mod layout;
mod menu;
mod pointer;
mod replay_bar;
mod subtitle;
#[cfg(test)]
mod tests;
mod widgets;

use anyhow::{Result, ensure};
use glam::{Mat4, Vec2, Vec3};

use crate::typesetter::{PANEL, Typesetter};
use assets::source::Source;
use base::check::{Checked, Problem, require};
use base::input::UserInput;
use base::space::{Placement, Pose, at_height, wrap};
use layout::{Layout, PageView, Target};
use pointer::Pointer;
use render::EguiFrame;
use scene::Scene;
use study::item::ItemKind;
use study::page::{Control, Menu, Page, PanelSettings};
use study::{Study, Wording};
use subtitle::Subtitle;

/// Where the viewer stood when the panel was hung.
#[derive(Clone, Copy)]
struct Anchor {
    place: Placement,
    eyes_m: f32,
}

impl Anchor {
    fn of(head: &Pose) -> Self {
        Self { place: head.on_ground(), eyes_m: head.position.y }
    }

    fn is_far_from(&self, other: &Self, most_deg: f32) -> bool {
        self.place.position.distance(other.place.position) > 0.7
            || (self.eyes_m - other.eyes_m).abs() > 0.3
            || wrap(self.place.heading_rad - other.place.heading_rad).abs() > most_deg.to_radians()
    }
}

struct ShownPage {
    page: Page,
    view: PageView,
    layout: Layout,
    /// Where it hangs, and where it glides to.
    anchors: [Anchor; 2],
    in_view_s: f64,
    painted: Option<Option<usize>>,
}

/// Shows the user a page or a subtitle, and turns their pointing into presses.
pub struct Panel {
    typesetter: Typesetter,
    settings: PanelSettings,
    pointer: Pointer,
    shown: Option<ShownPage>,
    /// Only while no page is shown.
    subtitle: Option<Subtitle>,
    time_s: f64,
}

/// What the user did on the panel in one frame.
#[derive(Default)]
pub struct PanelResponse {
    pub control: Option<Control>,
    /// The strength of a tick in the pointing hand.
    pub vibration: Option<f32>,
}

impl Panel {
    /// The panel follows someone who has looked or walked away from it for this long.
    const FOLLOW_AFTER_S: f64 = 0.8;

    pub fn new(font: Option<&Source>, settings: PanelSettings) -> Result<Self> {
        Ok(Self {
            typesetter: Typesetter::new(font)?,
            settings,
            pointer: Pointer::default(),
            shown: None,
            subtitle: None,
            time_s: 0.0,
        })
    }

    /// Refuses a study whose text a participant could not read.
    pub fn for_study(study: &Study) -> Result<Self> {
        let panel = Self::new(study.font.as_ref(), study.panel)?;
        study.in_each_language().try_for_each(|study| panel.check_pages(study))?;
        study.scenes().try_for_each(|(scene, _)| panel.check_scene(scene))?;
        Ok(panel)
    }

    fn check_pages(&self, study: &Study) -> Result<()> {
        for (key, text) in study.texts() {
            let missing: String = self.typesetter.missing_glyphs(text).chars().take(12).collect();
            if !missing.is_empty() {
                let help = "put a font that has them beside the study, and name it at the top: font = \"FILE.ttf\"";
                return Err(study.explain(Problem::new(key, format!("the font lacks glyphs for `{missing}`"), help)));
            }
        }
        for (key, page) in study.sample_pages() {
            let lay_out = |sheet| Layout::new(&self.typesetter, &page, PageView { sheet, shift: false });
            if let Some(text) = (0..lay_out(0).sheets).find_map(|sheet| lay_out(sheet).cramped.pop()) {
                let start: String = text.chars().take(40).collect();
                let help = "shorten it: at a readable size there is no room for more";
                return Err(study.explain(Problem::new(
                    key,
                    format!("`{start}` does not fit its place on the panel"),
                    help,
                )));
            }
        }
        Ok(())
    }

    /// Whether its signs, subtitles and questions can be read.
    pub fn check_scene(&self, scene: &Scene) -> Result<()> {
        let help = "A study can name a font: font = \"FILE.ttf\"";
        for sign in &scene.experiment.signs {
            let text = sign.lettering().map_or("", |lettering| &lettering.text);
            let missing: String = self.typesetter.missing_glyphs(text).chars().take(12).collect();
            ensure!(
                missing.is_empty(),
                "the sign `{}` in `{}` needs glyphs for `{missing}`. {help}",
                sign.id,
                scene.name
            );
        }
        for request in scene.requests() {
            let (page, label) = (Page::questions(scene, &[request], &Wording::default()), request.label(scene));
            let missing: String = self.typesetter.missing_glyphs(&label).chars().take(12).collect();
            ensure!(missing.is_empty(), "`{label}` in `{}` needs glyphs for `{missing}`. {help}", scene.name);
            let fits = Layout::new(&self.typesetter, &page, PageView::default()).cramped.is_empty();
            ensure!(
                fits,
                "`{label}` in `{}` is too long for the guide's menu. Put a shorter wording first",
                scene.name
            );
        }
        for (_, id, commentary) in scene.spoken().filter(|_| scene.speech.subtitles) {
            for text in commentary.script.sentences.iter().map(|sentence| &sentence.text) {
                let missing: String = self.typesetter.missing_glyphs(text).chars().take(12).collect();
                let place = format!("the subtitles on `{id}` in `{}`", scene.name);
                ensure!(missing.is_empty(), "{place} need glyphs for `{missing}`. {help}");
                let fits = Layout::subtitle(&self.typesetter, text).cramped.is_empty();
                ensure!(fits, "{place} have a sentence that is too long to show. Split it");
            }
        }
        Ok(())
    }

    pub fn check_caption(&self, key: String, text: &str) -> Checked {
        let missing: String = self.typesetter.missing_glyphs(text).chars().take(12).collect();
        let help = "a demo is set in DejaVu Sans: use other characters";
        require(missing.is_empty(), &key, format!("the font lacks glyphs for `{missing}`"), help)?;
        let fits = Layout::subtitle(&self.typesetter, text).cramped.is_empty();
        require(fits, key, "this does not fit a caption", "use fewer lines")
    }

    /// Call it after `update`. `head` is in the room's frame.
    pub fn subtitle(&mut self, text: Option<&str>, head: &Pose, dt_s: f32) {
        self.set_subtitle(text.map(|text| (None, text)), head, dt_s);
    }

    /// In the place of a subtitle: a demo's words.
    pub fn caption(&mut self, heading: &str, text: &str, head: &Pose, dt_s: f32) {
        self.set_subtitle(Some((Some(heading), text)), head, dt_s);
    }

    fn set_subtitle(&mut self, words: Option<(Option<&str>, &str)>, head: &Pose, dt_s: f32) {
        let before = self.subtitle.take();
        let words = words.filter(|_| self.shown.is_none());
        self.subtitle = words.map(|words| Subtitle::update(before, words, head, &self.typesetter, dt_s));
    }

    /// In the place of a subtitle: the overlay's words, up in a corner.
    pub fn note(&mut self, text: &str, head: &Pose, dt_s: f32) {
        self.subtitle(Some(text), head, dt_s);
        if let Some(subtitle) = &mut self.subtitle {
            subtitle.is_note = true;
        }
    }

    /// One frame. `input` is in the room's frame.
    pub fn update(&mut self, time_s: f64, page: Option<Page>, input: &UserInput) -> PanelResponse {
        let dt_s = (time_s - std::mem::replace(&mut self.time_s, time_s)) as f32;
        self.show(page, Anchor::of(&input.head), dt_s);
        let matrix = self.matrix().unwrap_or_default();
        let focus_before = self.pointer.focus;
        let open = self.shown.as_mut().filter(|shown| !shown.page.is_notice());
        let press = self.pointer.update(time_s, input.hands, open.as_ref().map(|shown| (&matrix, &shown.layout)));
        let (Some(shown), Some(press)) = (open, press) else {
            let has_new_focus = self.pointer.focus.is_some() && self.pointer.focus != focus_before;
            return PanelResponse { control: None, vibration: has_new_focus.then_some(0.15) };
        };
        let button = shown.layout.buttons[press.button].clone();
        let view = match button.target {
            Target::Sheet(sheet) => PageView { sheet, ..shown.view },
            Target::Shift => PageView { shift: !shown.view.shift, ..shown.view },
            Target::Control(Control::Type(_)) => PageView { shift: false, ..shown.view },
            Target::Control(_) | Target::Slider(_) => shown.view,
        };
        if view != shown.view {
            shown.layout = Layout::new(&self.typesetter, &shown.page, view);
            shown.view = view;
            shown.painted = None;
        }
        PanelResponse {
            control: button.control_at(press.x).filter(|_| button.enabled),
            vibration: (!press.held).then_some(0.6),
        }
    }

    fn show(&mut self, page: Option<Page>, viewer: Anchor, dt_s: f32) {
        let before = self.shown.take();
        let Some(page) = page else { return self.pointer.forget() };
        let lay_out = |page: Page, view, anchors| ShownPage {
            layout: Layout::new(&self.typesetter, &page, view),
            page,
            view,
            anchors,
            in_view_s: self.time_s,
            painted: None,
        };
        let shown = self.shown.insert(match before {
            Some(before) if before.page == page => before,
            Some(before) if before.page.serial == page.serial => lay_out(page, before.view, before.anchors),
            // From one question to the next the panel stays put, so that the hand can too.
            before => {
                self.pointer.forget();
                let stays = |before: &ShownPage| {
                    !before.page.is_notice() && !page.is_notice() && !before.anchors[1].is_far_from(&viewer, 45.0)
                };
                let anchors = before.filter(stays).map_or([viewer; 2], |before| before.anchors);
                lay_out(page, PageView::default(), anchors)
            }
        });
        let [at, goal] = &mut shown.anchors;
        if !goal.is_far_from(&viewer, if shown.page.is_notice() { 25.0 } else { 60.0 }) {
            shown.in_view_s = self.time_s;
        } else if self.time_s - shown.in_view_s > Self::FOLLOW_AFTER_S {
            *goal = viewer;
        }
        let share = 1.0 - (-dt_s / 0.15).exp();
        *at =
            Anchor { place: at.place.lerp(&goal.place, share), eyes_m: at.eyes_m + (goal.eyes_m - at.eyes_m) * share };
    }

    /// Takes a unit square about the origin, facing +Z, to the panel's place in the room.
    pub fn matrix(&self) -> Option<Mat4> {
        let Some(shown) = &self.shown else { return self.subtitle.as_ref().map(Subtitle::matrix) };
        let Anchor { place, eyes_m } = shown.anchors[0];
        let settings = self.settings;
        // The guide's face and the exhibit stay in view over the questions.
        let lowered_m = if matches!(shown.page.menu, Some(Menu::Questions(_))) { 0.16 * settings.width_m } else { 0.0 };
        let middle = at_height(place.point(Vec2::Y * settings.distance_m), eyes_m - settings.below_eyes_m - lowered_m);
        let size = Vec3::new(settings.width_m, settings.width_m * PANEL.y / PANEL.x, 1.0);
        Some(Pose::facing(middle, place.heading_rad, 0.0).matrix() * Mat4::from_scale(size))
    }

    /// None while the panel's texture is up to date.
    pub fn repaint(&mut self) -> Option<EguiFrame> {
        if let Some(subtitle) = self.subtitle.as_mut().filter(|subtitle| !subtitle.is_painted) {
            subtitle.is_painted = true;
            return Some(self.typesetter.paint(|painter| subtitle.layout.paint(painter, None)));
        }
        let focus = self.pointer.focus;
        let shown = self.shown.as_mut().filter(|shown| shown.painted != Some(focus))?;
        shown.painted = Some(focus);
        Some(self.typesetter.paint(|painter| shown.layout.paint(painter, focus)))
    }

    pub fn pointing_hand(&self) -> usize {
        self.pointer.hand
    }

    /// Whether there is something to press.
    pub fn is_open(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| !shown.page.is_notice())
    }

    pub fn laser_m(&self) -> Option<f32> {
        (self.is_open() && self.pointer.shows_laser()).then(|| self.pointer.reach_m.unwrap_or(0.5))
    }

    /// What a key on a real keyboard means here: Enter goes on, and a digit picks that point or option.
    pub fn key(&self, letter: char) -> Option<Control> {
        let shown = self.shown.as_ref()?;
        let offers = |control| {
            shown.layout.buttons.iter().any(|button| button.enabled && button.target == Target::Control(control))
        };
        match (letter, &shown.page.question) {
            ('\r', _) => offers(Control::Next).then_some(Control::Next),
            ('\u{8}', _) => Some(Control::Erase),
            (_, Some((item, _))) if item.kind == ItemKind::Text => {
                (!letter.is_control()).then_some(Control::Type(letter))
            }
            // A stray letter is taken too, and spoils the number: dropping it would make another number.
            (_, Some((item, _))) if item.kind == ItemKind::Number => {
                Some(Control::Type(if letter == ',' { '.' } else { letter }))
            }
            // On a longer scale, the 5 of a typed 15 would be taken for the answer.
            (_, Some((item, _))) if item.min >= 0.0 && item.max <= 9.0 => {
                let point = f64::from(letter.to_digit(10)?) - item.min;
                Some(Control::Pick(point as usize))
                    .filter(|&pick| point >= 0.0 && item.kind != ItemKind::Slider && offers(pick))
            }
            _ => None,
        }
    }

    #[cfg(test)]
    fn layout(&self) -> &Layout {
        &self.shown.as_ref().unwrap().layout
    }
}

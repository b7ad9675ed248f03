//! What the panel shows, and what a participant can do on it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::item::{Draft, Item};
use super::{Study, Wording};
use base::check::{Checked, check_range};
use scene::repertoire::Request;
use scene::{Scene, Switch};
use trial::Trial;
use trial::locomotion::Prompt;

/// The panel appears ahead of the participant at the height of their eyes, whether they sit or stand. It then stays in
/// place unless they turn or walk away from it. With the defaults, the smallest text is 1.4 degrees high and the
/// smallest button 3 degrees.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct PanelSettings {
    /// The distance from the participant to the panel, in metres, from 0.4 to 5.
    #[schemars(range(min = 0.4, max = 5.0), extend("default" = 1.5))]
    pub distance_m: f32,
    /// The width of the panel, in metres, from 0.3 to 5. Its height is two thirds of its width.
    #[schemars(range(min = 0.3, max = 5.0), extend("default" = 1.6))]
    pub width_m: f32,
    /// How far the middle of the panel lies below the participant's eyes, in metres, from -1 to 1.
    #[schemars(range(min = -1.0, max = 1.0), extend("default" = 0.15))]
    pub below_eyes_m: f32,
}

impl Default for PanelSettings {
    fn default() -> Self {
        Self { distance_m: 1.5, width_m: 1.6, below_eyes_m: 0.15 }
    }
}

impl PanelSettings {
    pub fn check(&self) -> Checked {
        check_range("distance_m", self.distance_m, 0.4..=5.0)?;
        check_range("width_m", self.width_m, 0.3..=5.0)?;
        check_range("below_eyes_m", self.below_eyes_m, -1.0..=1.0)
    }
}

/// A press on the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// A point of a scale or slider, or an option, counted from 0.
    Pick(usize),
    Type(char),
    Erase,
    Next,
    Back,
    Decline,
}

impl Control {
    /// On the menu of questions, if that is open.
    pub fn press_in(self, trial: &mut Trial) {
        match (self, trial.asking.menu(&trial.simulation)) {
            (Self::Pick(index), Some(offered)) if index < offered.len() => trial.asking.pick(offered[index]),
            (Self::Back, _) => trial.asking.close_menu(),
            _ => {}
        }
    }
}

/// What the panel shows at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Differs from one page to the next, and holds while a page is being filled in.
    pub serial: u64,
    pub title: String,
    pub text: String,
    /// A count in the corner, such as "2 / 4".
    pub corner: String,
    pub question: Option<(Item, Draft)>,
    /// The label of the way on, and whether it can be taken yet.
    pub next: Option<(String, bool)>,
    /// The way back or out.
    pub other: Option<(String, Control)>,
    /// With one, the page is a strip of controls that leaves the view free.
    pub bar: Option<Bar>,
    pub menu: Option<Menu>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Menu {
    /// The lobby's scenes, picked by their pictures.
    Gallery,
    /// A scene's conditions, picked by their number through all rows, over keys that may be lit.
    Conditions { switches: Vec<Switch>, keys: Vec<(&'static str, Control, bool)> },
    /// What the guide can be asked, picked by its number.
    Questions(Vec<String>),
}

/// A timeline, which is picked by its points, over a row of keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub at: usize,
    pub marks: Vec<usize>,
    /// Each with what it types, and whether it is lit.
    pub keys: Vec<(&'static str, char, bool)>,
}

impl Bar {
    pub const POINTS: usize = 1001;
}

impl Page {
    /// How long it stays up that a trial may now be ended.
    const TELLING_S: f64 = 4.0;

    pub fn notice(serial: u64, title: &str, text: &str) -> Self {
        Self { serial, title: title.into(), text: text.into(), ..Self::default() }
    }

    /// What the user has to be told in the middle of a trial.
    pub fn prompt(trial: &Trial, wording: &Wording) -> Option<Self> {
        let least_s = trial.ending.least_s;
        let may_just_end = least_s > 0.0 && (least_s..least_s + Self::TELLING_S).contains(&trial.time_s());
        Some(match trial.locomotion.prompt(&trial.simulation) {
            Some(Prompt::TurnRound) => Self::notice(u64::MAX - 1, &wording.stop, &wording.turn_round),
            Some(Prompt::StepBack) => Self::notice(u64::MAX - 2, "", &wording.step_back),
            None if trial.is_asked_too_soon() => Self::notice(u64::MAX - 3, "", &wording.too_soon),
            None if may_just_end => Self::notice(u64::MAX - 4, "", &wording.may_end),
            None => Self::questions(&trial.simulation.scene, &trial.asking.menu(&trial.simulation)?, wording),
        })
    }

    pub fn questions(scene: &Scene, offered: &[Request], wording: &Wording) -> Self {
        Self {
            menu: Some(Menu::Questions(offered.iter().map(|request| request.label(scene)).collect())),
            other: Some((wording.close.clone(), Control::Back)),
            ..Self::notice(u64::MAX - 6, &wording.questions, "")
        }
    }

    /// With nothing to press, a page is a small sign that leaves the view free.
    pub fn is_notice(&self) -> bool {
        self.next.is_none() && self.question.is_none() && self.bar.is_none() && self.menu.is_none()
    }
}

impl Study {
    /// Pages that between them hold every label, each with the key that it comes from.
    pub fn sample_pages(&self) -> Vec<(String, Page)> {
        let wording = &self.wording;
        let with_button = |label: &str| Page { next: Some((label.into(), true)), ..Page::default() };
        let buttons = [
            &wording.next,
            &wording.back,
            &wording.confirm,
            &wording.leave_blank,
            &wording.agree,
            &wording.decline,
            &wording.close,
        ];
        let mut pages: Vec<_> = buttons.into_iter().map(|label| ("wording".into(), with_button(label))).collect();
        for (index, step) in self.steps.iter().enumerate() {
            let next = with_button("").next.filter(|_| step.scenes.is_empty() || step.starts_by_itself());
            pages.push((format!("step.{index}"), Page { next, ..Page::notice(0, &step.title, &step.text) }));
            if let Some(item) = &step.review_item {
                let question = Some((item.clone(), Draft::Blank));
                pages.push(("wording".into(), Page { question, ..with_button(&wording.see_again) }));
            }
            for (number, item) in step.items.iter().enumerate() {
                let page = Page { question: Some((item.clone(), Draft::Blank)), ..Page::default() };
                pages.push((format!("step.{index}.item.{number}"), page));
            }
        }
        pages
    }
}

mod items;
mod jumps;
mod resets;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::event::Event;
use crate::{Ending, Sample, Trial};
use base::input::{PlayArea, UserInput};
use base::locomotion::AllowedLocomotion;
use base::space::{Placement, Pose, at_height};
use scene::testing::scene;

/// Someone in a real room, whose middle is the start tile.
struct Visitor {
    trial: Trial,
    input: UserInput,
    samples: Vec<Sample>,
}

impl Visitor {
    fn new(text: &str, locomotion: &str) -> Self {
        let ending = Ending { choice: true, ..Ending::default() };
        let trial = Trial::new(scene(text), 0, ending).allowing(&AllowedLocomotion::parse(locomotion).unwrap());
        let mut visitor = Self { trial, input: UserInput::default(), samples: Vec::new() };
        visitor.wait(10);
        visitor
    }

    fn in_room(mut self, size: Vec2) -> Self {
        self.input.play_area = Some(PlayArea { middle: Placement::default(), size });
        self.wait(1);
        self
    }

    fn wait(&mut self, ticks: usize) {
        let start = self.trial.simulation.scene.start();
        (0..ticks).for_each(|_| self.samples.push(self.trial.tick(&self.input.moved(&start))));
    }

    fn real(&self) -> Placement {
        self.input.head.on_ground()
    }

    fn seen(&self) -> Placement {
        self.samples[self.samples.len() - 1].input.head.on_ground()
    }

    /// One tick's step, in the visitor's own frame, and turn.
    fn step(&mut self, step: Vec2, turn_rad: f32) {
        self.input.head =
            UserInput::standing(self.real().place(&Placement { position: step, heading_rad: turn_rad })).head;
        self.wait(1);
    }

    fn push(&mut self, hand: usize, stick: Vec2, ticks: usize) {
        self.input.hands[hand].stick = stick;
        self.wait(ticks);
        self.input.hands[hand].stick = Vec2::ZERO;
        self.wait(30);
    }

    /// From 1.2 m up, straight ahead.
    fn teleport(&mut self, pitch_deg: f32) {
        let hand = at_height(self.real().position, 1.2);
        self.input.hands[1].aim = Some(Pose::facing(hand, self.real().heading_rad, pitch_deg.to_radians()));
        self.push(1, Vec2::Y, 10);
    }

    fn events(&self) -> Vec<String> {
        let own = self.samples.iter().flat_map(|sample| &sample.events).filter(|event| matches!(event, Event::User(_)));
        own.map(|event| format!("{} {}", event.kind(), event.subject(&self.trial.simulation.scene)).trim().to_owned())
            .collect()
    }

    fn brightness(&self, head: Vec3) -> f32 {
        self.trial.locomotion.brightness(head, &self.trial.simulation, 0.0)
    }
}

const WALL_AND_TABLE: &str = "obstacle = [
    { polygon = [[-3, 2], [3, 2], [3, 2.3], [-3, 2.3]] },
    { polygon = [[-1, -2], [1, -2], [1, -1], [-1, -1]], height_m = 0.8 },
]";

#[test]
fn the_view_fades_in_what_is_as_high_as_the_head() {
    let mut visitor = Visitor::new(WALL_AND_TABLE, "none");
    let [clear, near, inside, over, under] = [(1.6, 1.7), (1.6, 1.87), (1.6, 2.1), (1.2, -1.5), (0.7, -1.5)]
        .map(|(y, z)| visitor.brightness(Vec3::new(0.0, y, z)));
    assert_eq!([clear, inside, over, under], [1.0, 0.0, 1.0, 0.0]);
    assert!(0.0 < near && near < 1.0);
    assert_eq!(visitor.trial.locomotion.prompt(&visitor.trial.simulation), None);
    (0..200).for_each(|_| visitor.step(Vec2::Y * 0.0105, 0.0));
    assert_eq!(visitor.trial.locomotion.prompt(&visitor.trial.simulation), Some(super::Prompt::StepBack));
    assert_eq!(Visitor::new("place = 'courtyard'", "none").brightness(Vec3::new(11.5, 1.6, 0.0)), 0.0);
}

#[test]
fn a_touch_pulses_once_and_a_trembling_hand_no_more() {
    let visitor = Visitor::new(&format!("{WALL_AND_TABLE}\nagent = [{{ id = 'a', position = [2, 0] }}]"), "none");
    let mut touches = super::touch::Touches::default();
    let over_table = [0.9, 0.81, 0.84, 0.8, 0.9, 0.79].map(|y| Vec3::new(0.0, y, -1.5));
    let mut input = UserInput::default();
    let mut feel = |position: Vec3| {
        input.hands[0].aim = Some(Pose { position, ..Pose::default() });
        touches.follow(&input, &visitor.trial.locomotion, &visitor.trial.simulation)
    };
    assert_eq!(over_table.map(|tip| feel(tip)[0].is_some()), [false, true, false, false, false, true]);
    let shoulder = Vec3::new(1.85, 1.4, 0.0);
    assert_eq!([at_height(shoulder.xz(), 2.0), shoulder].map(feel), [[None; 2], [Some(0.4), None]]);
}

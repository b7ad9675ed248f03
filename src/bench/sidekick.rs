//! `bench sidekick`: how often the dog is right about scripted players, and what its mind costs.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;
use rayon::prelude::*;

use super::Table;
use base::clock::{TICK_HZ, TICK_S, seconds};
use base::seed::{self, Stream};
use base::space::{Placement, direction};
use scene::parameters::dogmate::{Affordance, Parameters};
use scene::{Scene, Sidekick, SidekickTarget, TargetSpot};
use sim::Simulation;
use sim::sidekick::beliefs::Beliefs;
use sim::sidekick::dogmate::{Actor, Desire, Entity, Intent, Movement};
use sim::sidekick::mind::DogMind;
use trial::scripted::player::{Aim, Player};
use trial::scripted::{Gait, Sway, UserScript};

/// With history, and with the field of view.
const OPTIONS: [(&str, bool, bool); 4] =
    [("paper", false, false), ("history", true, false), ("view", false, true), ("both", true, true)];

/// What a walker's body and the tracking add to the head's path.
pub struct TrackedHead {
    gait: Gait,
    sway: Sway,
    chance: Stream,
}

impl TrackedHead {
    const JITTER_M: f32 = 0.002;

    pub fn new(gait: Gait, seed: u64) -> Self {
        Self { gait, sway: Sway::default(), chance: seed::stream(seed, "jitter") }
    }

    pub fn add(&mut self, place: Placement) -> Placement {
        let head = self.sway.add(&self.gait, place);
        let jitter = Vec2::from([(); 2].map(|()| seed::normal(&mut self.chance))) * Self::JITTER_M;
        Placement { position: head.position + jitter, ..head }
    }
}

/// One reaction to the player.
struct Guess {
    intent: Intent,
    target: usize,
    /// The aim that the player had then, counted through the game.
    aim: usize,
    is_right: bool,
}

struct GameRun {
    duration_s: f64,
    /// How many aims had an intent that the dog could have named.
    intents: usize,
    /// For each of `OPTIONS`.
    guesses: [Vec<Guess>; 4],
}

fn is_meant(aim: Aim, intent: Intent, target: &SidekickTarget) -> bool {
    match (aim, intent) {
        (Aim::Attack(guard), Intent::Attack) | (Aim::Flee(guard), Intent::Flee) => {
            target.spot == TargetSpot::Agent(guard)
        }
        (Aim::Open, Intent::Open) | (Aim::AvoidDoor, Intent::Avoid) => true,
        _ => false,
    }
}

/// The player pays the dog no heed, so four minds can watch one game.
fn play(scene: &Arc<Scene>, dog: &Sidekick, seed: u64) -> GameRun {
    let (mut simulation, gait) = (Simulation::new(scene.clone(), seed), Gait::real(seed).in_scene(scene));
    let (mut player, mut wobble) = (Player::new(scene, gait.speed_mps), TrackedHead::new(gait, seed));
    let mut minds = OPTIONS.map(|(_, history, view)| DogMind::new(dog.dogmate, history, view, dog.targets.len()));
    let (mut beliefs, mut play) =
        (Beliefs::new(dog.targets.len()), GameRun { duration_s: 0.0, intents: 0, guesses: Default::default() });
    let mut aims = 0;
    while let Some(game) = simulation.game.filter(|game| game.result.is_none()) {
        let before = player.aim;
        let head = wobble.add(player.step(&simulation));
        aims += usize::from(player.aim != before);
        play.intents += usize::from(player.aim != before && !matches!(player.aim, Aim::Stroll(_) | Aim::Rest));
        play.duration_s += seconds(1);
        simulation.tick(head);
        beliefs.update(&dog.targets, head.position, &simulation.agents, Some(&game));
        for (mind, guesses) in minds.iter_mut().zip(&mut play.guesses) {
            let action = mind.tick(&head, &beliefs.entities).filter(|action| action.intent.actor() == Actor::User);
            guesses.extend(action.map(|action| Guess {
                intent: action.intent,
                target: action.entity,
                aim: aims,
                is_right: is_meant(player.aim, action.intent, &dog.targets[action.entity]),
            }));
        }
    }
    play
}

fn figures(plays: &[GameRun], option: usize) -> [Option<f64>; 8] {
    let percent = |part: usize, whole: usize| (whole > 0).then(|| 100.0 * part as f64 / whole as f64);
    let all = || plays.iter().flat_map(|play| &play.guesses[option]);
    let right = |is_of: &dyn Fn(Intent) -> bool| {
        let of = || all().filter(|it| is_of(it.intent));
        percent(of().filter(|it| it.is_right).count(), of().count())
    };
    let found = |play: &GameRun| {
        let mut aims: Vec<_> = play.guesses[option].iter().filter(|it| it.is_right).map(|it| it.aim).collect();
        aims.dedup();
        aims.len()
    };
    let (found, minutes) =
        (plays.iter().map(found).sum(), plays.iter().map(|play| play.duration_s).sum::<f64>() / 60.0);
    let gist = |it: &Guess| (it.aim, it.intent, it.target);
    let repeats =
        plays.iter().flat_map(|play| play.guesses[option].windows(2)).filter(|two| gist(&two[0]) == gist(&two[1]));
    [
        Some(all().count() as f64),
        right(&|_| true),
        right(&|intent| intent == Intent::Open),
        right(&|intent| intent == Intent::Attack),
        right(&|intent| intent.movement() == Movement::Away),
        percent(found, plays.iter().map(|play| play.intents).sum()),
        Some(all().filter(|it| !it.is_right).count() as f64 / minutes),
        Some(repeats.count() as f64 / minutes),
    ]
}

/// The share of one core that a mind takes to watch 100 enemies, all in range, as in the paper's section 6.5.
/// `clock` tells real seconds.
fn cost_pct(parameters: Parameters, (history, view): (bool, bool), clock: &dyn Fn() -> f64) -> f64 {
    const ENTITIES: usize = 100;
    const LOOP_S: u64 = 10;
    // All go round in loops of the same length, so that the positions can be worked out beforehand.
    let at = |index: usize, tick: u64| {
        let turn_rad = TAU * (tick as f32 * TICK_S / LOOP_S as f32 + 0.37 * index as f32);
        direction(index as f32 * 2.4) * (index as f32).sqrt() + Vec2::new(turn_rad.sin(), (3.0 * turn_rad).sin()) * 0.9
    };
    let enemy = |position| {
        Some(Entity { position, is_intentional: true, affordance: Affordance::Attack, desire: Desire::Desired(0.0) })
    };
    let frame = |tick| {
        (Placement { position: at(0, tick), heading_rad: 0.0 }, (1..=ENTITIES).map(|it| enemy(at(it, tick))).collect())
    };
    let frames: Vec<(_, Vec<_>)> = (0..LOOP_S * TICK_HZ).map(frame).collect();
    let mut mind = DogMind::new(Parameters { range_m: f32::MAX, ..parameters }, history, view, ENTITIES);
    let mut loops_s: Vec<_> = (0..61)
        .map(|_| {
            let began_s = clock();
            std::hint::black_box(frames.iter().filter_map(|(user, enemies)| mind.tick(user, enemies)).count());
            clock() - began_s
        })
        .collect();
    loops_s.sort_by(f64::total_cmp);
    100.0 * loops_s[loops_s.len() / 2] / LOOP_S as f64
}

pub fn run(scene: Scene, seeds: Range<u64>, clock: &dyn Fn() -> f64) -> Result<Vec<Table>> {
    let scene = Arc::new(scene);
    let dog = (scene.sidekick.as_ref().filter(|_| scene.game.is_some()))
        .with_context(|| format!("`{}` has no game with a dog. Give it a [game] and a [sidekick]", scene.name))?;
    let plays: Vec<_> = seeds.into_par_iter().map(|seed| play(&scene, dog, seed)).collect();
    let title = "Reactions to simulated players. These figures are not comparable with the paper's 61% on people";
    let columns = &[
        "reactions",
        "right_pct",
        "open_pct",
        "attack_pct",
        "avoid_pct",
        "found_pct",
        "false_per_min",
        "repeats_per_min",
    ];
    let mut recognition = Table::new("recognition", title, &["options"], columns);
    let mut cost = Table::new(
        "cost",
        "Watching 100 enemies, on this computer. The paper's figure is 0.18%",
        &["options"],
        &["core_pct", "us_per_s"],
    );
    for (index, (name, history, view)) in OPTIONS.into_iter().enumerate() {
        recognition.add(&[name], figures(&plays, index));
        let core_pct = cost_pct(dog.dogmate, (history, view), clock);
        cost.add(&[name], [Some(core_pct), Some(core_pct * 1e4)]);
    }
    let mut games = Table::new("games", "The games", &["scene"], &["shortest_s", "mean_s", "longest_s"]);
    let lengths_s = || plays.iter().map(|play| play.duration_s);
    games.add(
        &[&scene.name],
        [lengths_s().reduce(f64::min), super::mean(lengths_s().map(|it| it as f32)), lengths_s().reduce(f64::max)],
    );
    Ok(vec![recognition, games, cost])
}

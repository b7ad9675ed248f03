//! The game as it is shown. It changes only by its events, so a recording of those is enough to show it again.

use crate::event::GameEvent;
use scene::{Game, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    Patrol,
    Chase,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Won,
    Lost,
    Late,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameState {
    pub health: u8,
    pub bolts_left: u8,
    /// The next bolt can be drawn.
    pub is_ready: bool,
    /// With its time.
    pub result: Option<(Verdict, f32)>,
    /// Each guard's index among the agents, and what it is at.
    pub guards: [Option<(usize, Duty)>; Game::MOST_GUARDS],
    /// What the user was last told, and until when.
    news: (&'static str, f32),
}

impl GameState {
    pub const FULL_HEALTH: u8 = 6;
    /// From the result to the trial's end.
    pub const CLOSING_S: f32 = 5.0;
    const NEWS_S: f32 = 3.0;
    const RULES: &str = "Go to the door whenever its lamp is green.\nFace a guard up close to tag, for one heart.";
    const RULES_S: f32 = 9.0;

    pub fn new(scene: &Scene, rules: &Game) -> Self {
        let guard = |number: usize| {
            let id = rules.guards.get(number)?;
            Some((scene.agents.iter().position(|agent| agent.id == *id)?, Duty::Patrol))
        };
        Self {
            health: Self::FULL_HEALTH,
            bolts_left: rules.bolts,
            is_ready: true,
            result: None,
            guards: std::array::from_fn(guard),
            news: (Self::RULES, Self::RULES_S),
        }
    }

    pub fn note(&mut self, event: GameEvent, time_s: f32) {
        match event {
            GameEvent::Chase(guard) => self.assign(guard, Duty::Chase),
            GameEvent::Tag(guard) => self.assign(guard, Duty::Out),
            GameEvent::Catch(guard) | GameEvent::Patrol(guard) => self.assign(guard, Duty::Patrol),
            GameEvent::Health(health) => self.health = health,
            GameEvent::BoltDrawn { bolts_left } => {
                self.bolts_left = bolts_left;
                self.is_ready = false;
            }
            GameEvent::DoorReady => self.is_ready = true,
            GameEvent::Over(verdict) => self.result = Some((verdict, time_s)),
        }
        let (text, for_s) = match event {
            GameEvent::Tag(_) => ("Tagged! That guard is out for a while.", Self::NEWS_S),
            GameEvent::Catch(_) => ("Caught from behind! You lose two hearts.", Self::NEWS_S),
            GameEvent::BoltDrawn { .. } => {
                ("One bolt drawn. The next takes a while.\nEach tag shortens the wait.", 1.5 * Self::NEWS_S)
            }
            GameEvent::DoorReady => ("The door's lamp is green.", Self::NEWS_S),
            GameEvent::Over(Verdict::Won) => ("The door is open. You both got out!", f32::INFINITY),
            GameEvent::Over(Verdict::Lost) => ("No hearts left. The guards win this time.", f32::INFINITY),
            GameEvent::Over(Verdict::Late) => ("Time is up. The guards win this time.", f32::INFINITY),
            GameEvent::Chase(_) | GameEvent::Patrol(_) | GameEvent::Health(_) => return,
        };
        self.news = (text, time_s + for_s);
    }

    fn assign(&mut self, agent: usize, duty: Duty) {
        if let Some(guard) = self.guards.iter_mut().flatten().find(|(index, _)| *index == agent) {
            guard.1 = duty;
        }
    }

    /// The paper's good condition.
    pub fn is_healthy(&self) -> bool {
        self.health > Self::FULL_HEALTH / 2
    }

    /// None for an agent who is no guard.
    pub fn duty(&self, agent: usize) -> Option<Duty> {
        self.guards.iter().flatten().find(|guard| guard.0 == agent).map(|guard| guard.1)
    }

    pub fn news(&self, time_s: f32) -> Option<&'static str> {
        (time_s < self.news.1).then_some(self.news.0)
    }

    pub fn is_over(&self, time_s: f32) -> bool {
        self.result.is_some_and(|(_, at_s)| time_s >= at_s + Self::CLOSING_S)
    }
}

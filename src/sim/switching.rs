//! Changes a condition in the middle of a scene. Everyone stays where they are.

use std::sync::Arc;

use super::Simulation;
use super::guide::Guide;
use super::intent::Belief;
use super::sidekick::Sidekick;
use crate::scene::Condition;

impl Simulation {
    pub fn switch(&mut self, condition: Condition) {
        self.scene = Arc::new(self.scene.under(condition));
        match condition {
            Condition::Intent(model) => {
                self.intent = model.build(&self.scene);
                let unmoved = Belief { p_interact: self.intent.prior(), ..Belief::default() };
                self.world.query_mut::<&mut Belief>().into_iter().for_each(|belief| *belief = unmoved);
            }
            Condition::Guide(_) => self.guide = Guide::new(&self.scene, self.seed),
            Condition::DogOptions(_) => {
                let before = std::mem::replace(&mut self.sidekick, Sidekick::new(&self.scene, &self.ground.router));
                if let Some((dog, before)) = self.sidekick.as_mut().zip(before) {
                    (dog.previous, dog.latest) = (before.previous, before.latest);
                }
            }
            // These are read from the scene on each tick.
            Condition::Respond(_) | Condition::Subtitles(_) | Condition::Strategy(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::attention::{Strategy, Target};
    use crate::sim::guide::Method;
    use crate::sim::intent::Model;
    use crate::testing::scene;

    fn wait(simulation: &mut Simulation, seconds: u32) {
        (0..90 * seconds).for_each(|_| _ = simulation.tick(simulation.scene.start()));
    }

    #[test]
    fn a_bystander_who_stared_under_pedvr_lets_go_under_atom() {
        let text = "intent = 'pedvr'\nagent = [{ id = 'a', position = [2, -1], heading_deg = -60 }]";
        let mut simulation = Simulation::new(scene(text), 0);
        let looks = [Model::Pedvr, Model::Atom, Model::Pedvr].map(|model| {
            simulation.switch(Condition::Intent(model));
            wait(&mut simulation, 2);
            simulation.agents()[0].belief.looks_at_user
        });
        assert_eq!(looks, [true, false, true]);
    }

    #[test]
    fn the_guide_walks_to_the_spot_of_its_new_method() {
        let text = |method| {
            format!(
                "exhibit = [{{ id = 'v', position = [0, 2] }}]\nguide = {{ position = [4, 0], method = '{method}' }}"
            )
        };
        let [mut switched, mut fresh] = ["frt", "fru"].map(|method| Simulation::new(scene(&text(method)), 0));
        wait(&mut switched, 10);
        wait(&mut fresh, 10);
        let apart_m =
            |switched: &Simulation| switched.agents()[0].place.position.distance(fresh.agents()[0].place.position);
        let before_m = apart_m(&switched);
        switched.switch(Condition::Guide(Method::Fru));
        wait(&mut switched, 10);
        assert!(before_m > 0.5 && apart_m(&switched) < 0.3, "{before_m} m, then {} m", apart_m(&switched));
    }

    #[test]
    fn an_interviewer_changes_her_gaze_in_the_middle_of_a_turn() {
        let text = "agent = [{ id = 'a', position = [0, 1.3], heading_deg = 180 }]
            conversation = [{ id = 'c', between = ['a', 'user'], lines = [{ by = 'user', for_s = 60 }] }]";
        let mut simulation = Simulation::new(scene(text), 0);
        assert_eq!(simulation.scene.switches().iter().map(|it| it.name).collect::<Vec<_>>(), ["Gaze"]);
        let looks = [Strategy::MonaLisaOff, Strategy::MonaLisa].map(|strategy| {
            simulation.switch(Condition::Strategy(strategy));
            assert_eq!(simulation.scene.switches()[0].chosen, Some(Condition::Strategy(strategy)));
            wait(&mut simulation, 2);
            simulation.agents()[0].look.target == Target::User
        });
        assert_eq!(looks, [false, true]);
    }
}

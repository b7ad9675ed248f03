//! The two-level decision network of Liu and others, as section III.B of Das and Hasan's survey gives it. The top level
//! chooses among three networks, and the chosen one an action. The survey has no numbers, so these are ours.
//!
//! Each decision takes the greatest expected utility: the odds of an outcome times its worth.

use crate::attention::Threat;
use scene::parameters::needs::Needs;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpotKind {
    Counter,
    Seat,
    Stance,
}

/// A free spot, or the guest's own.
#[derive(Clone, Copy, Debug)]
pub struct SpotOption {
    pub spot: usize,
    pub kind: SpotKind,
    pub distance_m: f32,
    /// The others who are there, or on their way.
    pub company: usize,
    /// One for each of them whom the guest likes, less one for each whom it dislikes.
    pub liking: f32,
    /// What no network explains: it keeps guests from all doing the same.
    pub whim: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub needs: Needs,
    pub has_drink: bool,
    pub has_food: bool,
    pub here: Option<SpotOption>,
    pub offers: Vec<SpotOption>,
    /// With the guest's liking for whoever it is.
    pub threat: Option<(Threat, f32)>,
    pub can_move: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Stay,
    Go(usize),
    Drink,
    Eat,
    StepAside,
    Protest,
    Laugh,
}

type Network = fn(&Evidence) -> Option<Choice>;

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn best(options: impl IntoIterator<Item = (Choice, f32)>) -> Option<Choice> {
    let worthwhile = options.into_iter().filter(|(_, utility)| *utility > 0.0);
    worthwhile.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(choice, _)| choice)
}

impl SpotOption {
    fn effort(&self) -> f32 {
        0.006 * self.distance_m + 0.15 * self.whim
    }

    /// The odds of a good talk there. At an empty spot, someone has yet to come.
    fn p_talk(&self) -> f32 {
        if self.company == 0 { 0.3 } else { logistic(1.8 + 1.5 * self.liking - 0.4 * self.company as f32) }
    }
}

impl Evidence {
    /// The top level. A network that has nothing to offer gives way to the next.
    pub fn decide(&self) -> Choice {
        let Needs { hunger, thirst, sociability } = self.needs;
        // What is at hand is sure to help; a trip to the counter may not.
        let relief = |need: f32, is_at_hand: bool| if is_at_hand { need + 0.45 } else { 0.9 * need };
        let mut networks: [(f32, Network); 3] = [
            (self.threat.map_or(0.0, |(threat, _)| 10.0 * logistic(3.0 * (threat.closing_mps - 1.5))), Self::respond),
            (relief(hunger, self.has_food).max(relief(thirst, self.has_drink)), Self::restore),
            (sociability + 0.1, Self::acquaint),
        ];
        networks.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        networks.iter().find_map(|(_, network)| network(self)).unwrap_or(Choice::Stay)
    }

    fn respond(&self) -> Option<Choice> {
        let (threat, liking) = self.threat?;
        // Friends seldom mean harm, but anyone that fast may fail to stop.
        let p_hostile = logistic(1.0 - 3.0 * liking);
        let p_hit = logistic(3.0 * (threat.closing_mps - 2.0) - 2.0 * liking + 2.0);
        best([
            (Choice::StepAside, if self.can_move { 1.5 * p_hit } else { 0.0 }),
            (Choice::Protest, p_hostile),
            (Choice::Laugh, 1.0 - p_hostile),
        ])
    }

    fn restore(&self) -> Option<Choice> {
        let Needs { hunger, thirst, .. } = self.needs;
        let (kind, unmet) = (self.here.map(|here| here.kind), |need: f32, has: bool| if has { 0.0 } else { need });
        let going = self.offers.iter().map(|offer| {
            let worth = match offer.kind {
                SpotKind::Counter => unmet(hunger, self.has_food).max(unmet(thirst, self.has_drink)) - 0.4,
                SpotKind::Seat if self.has_food && kind != Some(SpotKind::Seat) => 0.5 + 0.3 * offer.p_talk(),
                _ => 0.0,
            };
            (Choice::Go(offer.spot), worth - offer.effort())
        });
        let is_settled = kind.is_some_and(|kind| kind != SpotKind::Counter);
        best(going.chain([
            (Choice::Drink, if self.has_drink && is_settled { thirst - 0.1 } else { 0.0 }),
            (Choice::Eat, if self.has_food && kind == Some(SpotKind::Seat) { hunger } else { 0.0 }),
        ]))
    }

    fn acquaint(&self) -> Option<Choice> {
        // Nobody may stay at the counter, or in the middle of a path.
        let here = self.here.filter(|here| here.kind != SpotKind::Counter);
        let worth = |offer: &SpotOption| (0.3 + self.needs.sociability) * offer.p_talk();
        let others = self.offers.iter().filter(|offer| offer.kind != SpotKind::Counter);
        let upheaval = if here.is_some() { 0.2 } else { -1.0 };
        let going = others.map(|offer| (Choice::Go(offer.spot), worth(offer) - offer.effort() - upheaval));
        // Staying on is no action, and so lets the guest drink meanwhile.
        let staying = here.map(|here| (Choice::Stay, worth(&here)));
        best(going.chain(staying)).filter(|&choice| choice != Choice::Stay)
    }
}

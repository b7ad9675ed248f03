//! Turns the actions of rules into orders, and those of an agent's own that are not of its body.

use crate::experiment::{Order, RuleAction, Sight};
use crate::tables::action::{ActionEntry, ActionKind, SightKey};
use crate::tables::state::{SubjectKey, find_id};
use crate::target::Target;
use crate::{Scene, Subject};
use base::check::{Checked, Problem, check_range, require};

impl Scene {
    pub(super) fn link_actions(&self, entries: &[ActionEntry]) -> Checked<Vec<RuleAction>> {
        check_range("then", entries.len(), 0..=1000)?;
        let link = |(index, entry)| self.link_action(entry).map_err(|problem| problem.under(format!("then.{index}")));
        let actions: Vec<_> = entries.iter().enumerate().map(link).collect::<Checked<_>>()?;
        Ok(actions.into_iter().flatten().collect())
    }

    /// None for one that does nothing.
    fn link_action(&self, entry: &ActionEntry) -> Checked<Option<RuleAction>> {
        use ActionKind::*;
        require(
            entry.at_s.is_none(),
            "at_s",
            "a rule's action has no `at_s`",
            "write `in_s`, which counts from when the rule fires",
        )?;
        let (name, help) = (entry.kind.name(), "put it in the agent's own `actions`");
        require(
            !matches!(entry.kind, Point | Sit | Stand | Drink),
            "do",
            format!("a rule cannot have `{name}`"),
            help,
        )?;
        require(entry.visemes.is_none(), "visemes", "a rule cannot have `visemes`", help)?;
        let agents = match (&entry.agent, entry.kind) {
            (None, End) => Vec::new(),
            (Some(_), End) => return Err(Problem::new("agent", "`end` takes no `agent`", "remove it")),
            (None, _) => {
                return Err(Problem::new("do", format!("who is to `{name}` is not said"), "add `agent = \"ID\"`"));
            }
            (Some(ids), _) => self.find_agents(&ids.0)?,
        };
        let order = match entry.timed()? {
            Some(timed) => Order::Perform { action: timed.action.map_words(|_| 0), for_s: timed.for_s },
            None if entry.kind.is_of_the_body() => return Ok(None),
            None => self.link_order(entry, &agents)?,
        };
        Ok(Some(RuleAction { in_s: entry.in_s.unwrap_or(0.0), agents, order }))
    }

    pub(super) fn own_orders(&self, agent: usize) -> Checked<Vec<RuleAction>> {
        let entries = self.agents[agent].actions.iter().enumerate().filter(|(_, entry)| !entry.kind.is_of_the_body());
        let link = |(index, entry): (usize, &ActionEntry)| {
            let order =
                self.link_order(entry, &[agent]).map_err(|problem| problem.under(format!("actions.{index}")))?;
            Ok(RuleAction { in_s: entry.at_s.unwrap_or(0.0), agents: vec![agent], order })
        };
        entries.map(link).collect()
    }

    fn find_agents(&self, ids: &[String]) -> Checked<Vec<usize>> {
        let (crowds, mut found) = (&self.experiment.crowds, Vec::new());
        let known = crowds.iter().map(|(id, _)| id.as_str()).chain(self.agents.iter().map(|agent| agent.id.as_str()));
        for id in ids {
            match find_id("agent", "agent or crowd", id, known.clone())? {
                crowd if crowd < crowds.len() => found.extend(&crowds[crowd].1),
                agent => found.push(agent - crowds.len()),
            }
        }
        Ok(found)
    }

    fn link_order(&self, entry: &ActionEntry, agents: &[usize]) -> Checked<Order> {
        let to = || {
            entry.to.as_ref().ok_or_else(|| Problem::new("do", format!("`{}` needs `to`", entry.kind.name()), "add it"))
        };
        let order = match entry.kind {
            ActionKind::Look => {
                Order::Look { at: self.find_sight(entry)?, for_s: entry.for_s.unwrap_or(f32::INFINITY) }
            }
            ActionKind::Turn => Order::Turn(self.find_subject(to()?)?),
            ActionKind::Go => {
                let to = self.find_subject(to()?)?;
                let usual_m =
                    if matches!(to, Subject::User | Subject::Agent(_)) { self.walking.talking_distance_m } else { 0.0 };
                Order::Go { to, within_m: entry.within_m.unwrap_or(usual_m), speed_mps: entry.speed }
            }
            ActionKind::State => match to()? {
                SubjectKey::Id(id) => Order::State(self.find_state("to", id)?),
                SubjectKey::Point(_) => {
                    return Err(Problem::new("to", "this is no state", "give the id of a `[[state]]`"));
                }
            },
            ActionKind::Stop => Order::Stop,
            ActionKind::Show => Order::Show,
            ActionKind::Hide => Order::Hide,
            _ => Order::End,
        };
        agents.iter().try_for_each(|&agent| self.check_can_obey(agent, order))?;
        Ok(order)
    }

    fn find_sight(&self, entry: &ActionEntry) -> Checked<Sight> {
        match &entry.at {
            Some(SightKey::Id(id)) if id == "user" => Ok(Sight::Thing(Target::User)),
            Some(SightKey::Id(id)) if id == "ahead" => Ok(Sight::Ahead),
            Some(SightKey::Id(id)) => self.find_thing("at", id).map(Sight::Thing),
            Some(SightKey::Point(_)) => entry.place().map(Sight::Point),
            None => Err(Problem::new("do", "`look` needs `at`", "add `at = \"user\"`, an id, or [x, height, z]")),
        }
    }

    fn check_can_obey(&self, index: usize, order: Order) -> Checked {
        let agent = &self.agents[index];
        let refuse =
            |is_wrong: bool, why: &str, help: &str| require(!is_wrong, "do", format!("`{}` {why}", agent.id), help);
        let is_moved = matches!(order, Order::Go { .. } | Order::Turn(_) | Order::Stop | Order::State(_));
        let is_its_own_master = agent.needs.is_some() || self.guide_index() == Some(index);
        refuse(
            is_its_own_master && !matches!(order, Order::Look { .. }),
            "chooses for itself where to be",
            "name an agent who is neither a guest nor the guide",
        )?;
        refuse(is_moved && agent.sits(), "sits, and cannot walk or turn", "remove its action `sit`, or this one")?;
        let is_lame = matches!(order, Order::Go { speed_mps: None, .. }) && agent.speed == 0.0;
        refuse(is_lame, "has a speed of 0", "give this action a `speed`")
    }

    /// The body does one thing at a time with the mouth, one with the limbs and one with the face.
    pub(super) fn check_orders_do_not_clash(&self) -> Checked {
        for (index, rule) in self.experiment.rules.iter().enumerate() {
            let mut seen = std::collections::BTreeMap::new();
            for RuleAction { in_s, agents, order } in &rule.actions {
                let Order::Perform { action, .. } = order else { continue };
                let tick = (in_s * base::clock::TICK_HZ as f32).round() as u64;
                if let Some(other) = agents.iter().find_map(|agent| seen.insert((agent, tick, action.part()), action)) {
                    let message =
                        format!("one agent cannot begin `{}` and `{}` at the same moment", other.name(), action.name());
                    return Err(Problem::new(format!("rule.{index}.then"), message, "give one of them `in_s = 0.1`"));
                }
            }
        }
        Ok(())
    }
}

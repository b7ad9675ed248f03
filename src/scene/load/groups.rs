//! Checks who keeps with whom.

use std::collections::BTreeMap;

use crate::Scene;
use base::check::{Checked, Problem, require};

const MOST_IN_A_GROUP: usize = 6;

impl Scene {
    /// Each leader with its companions, all by their indices.
    pub fn groups(&self) -> BTreeMap<usize, Vec<usize>> {
        let indices: BTreeMap<_, _> = self.agents.iter().map(|agent| &agent.id).zip(0..).collect();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, agent) in self.agents.iter().enumerate() {
            if let Some(&leader) = agent.with.as_ref().and_then(|id| indices.get(id)) {
                groups.entry(leader).or_default().push(index);
            }
        }
        groups
    }

    /// A companion is given its leader's goal and first state, so that it counts as walking if the leader does.
    pub(super) fn link_groups(&mut self) -> Checked {
        let ids: Vec<_> = self.agents.iter().map(|agent| &agent.id).collect();
        for (index, agent) in self.agents.iter().enumerate() {
            if let Some(id) = agent.with.as_ref().filter(|id| !ids.contains(id)) {
                return Err(Problem::unknown(format!("agent.{index}.with"), "agent", id, &ids));
            }
        }
        for (leader, companions) in self.groups() {
            let leader = self.agents[leader].clone();
            for (rank, index) in companions.into_iter().enumerate() {
                let (agent, key) = (&mut self.agents[index], format!("agent.{index}.with"));
                let help = "remove its `goal`, `state`, `needs` and any `sit`: it goes where its leader goes";
                let is_free = agent.stays() && agent.needs.is_none() && !agent.sits();
                require(is_free, &key, "this agent has somewhere of its own to be", help)?;
                let help = "name the one member who has no `with`, and who has no `needs`";
                let can_lead = leader.with.is_none() && leader.needs.is_none();
                require(can_lead, &key, format!("`{}` cannot lead a group", leader.id), help)?;
                let help = format!("the limit is {MOST_IN_A_GROUP}: make two groups");
                require(rank + 2 <= MOST_IN_A_GROUP, &key, format!("the group of `{}` is too large", leader.id), help)?;
                agent.goal = leader.goal;
                agent.state.clone_from(&leader.state);
            }
        }
        Ok(())
    }
}

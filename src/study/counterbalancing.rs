//! Ways to order a few things so that their order does not bias a study.

use std::borrow::Cow;
use std::path::PathBuf;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use base::seed;

/// A step's `order`.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(try_from = "String")]
pub enum Counterbalancing {
    #[default]
    Latin,
    Random,
    Permutations,
    Fixed,
    File(PathBuf),
}

impl TryFrom<String> for Counterbalancing {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Ok(match name.as_str() {
            "latin" => Self::Latin,
            "random" => Self::Random,
            "permutations" => Self::Permutations,
            "fixed" => Self::Fixed,
            _ if name.to_lowercase().ends_with(".csv") => Self::File(name.into()),
            _ => {
                return Err(format!(
                    "unknown variant `{name}`, expected `latin`, `random`, `permutations`, `fixed`, `FILE.csv`"
                ));
            }
        })
    }
}

impl JsonSchema for Counterbalancing {
    fn schema_name() -> Cow<'static, str> {
        "Order".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let latin = "A balanced Latin square (Williams design). Each condition takes each position equally often, and \
                     follows each other condition equally often. With n conditions, the balance is exact after n \
                     participants, or after 2n if n is odd.";
        let random = "Each condition comes first equally often, and the rest are shuffled for each participant. With n \
                      conditions, the first position is exactly balanced after n participants.";
        let permutations = "Every possible order is used. With n conditions, the balance is exact after n! \
                            participants. It takes at most 8 conditions, pairs or scenes.";
        let fixed = "Every participant has the order in which you listed the scenes and conditions.";
        let file = "The path of a CSV file with your own orders. It has the columns `participant`, `trial`, `scene` \
                    and `condition`, as `study plan` prints them, and up to 100,000 rows. The participants in the \
                    file are taken in turn, so the balance is that of the file after that many participants.";
        json_schema!({
            "description": "A way to counterbalance the order of scenes, conditions and pairs.",
            "oneOf": [
                { "type": "string", "const": "latin", "description": latin },
                { "type": "string", "const": "random", "description": random },
                { "type": "string", "const": "permutations", "description": permutations },
                { "type": "string", "const": "fixed", "description": fixed },
                { "type": "string", "pattern": r"\.[cC][sS][vV]$", "title": "FILE.csv", "description": file },
            ],
        })
    }
}

impl Counterbalancing {
    /// How many of `count` things take turns to come first.
    pub fn turns(&self, count: usize) -> usize {
        if matches!(self, Self::Fixed | Self::File(_)) { 1 } else { count }
    }

    /// How many Latin squares it takes to balance `count` things.
    pub fn squares(&self, count: usize) -> usize {
        match self {
            Self::Latin if count % 2 == 1 && count > 1 => 2,
            Self::Permutations => (1..count).product(),
            _ => 1,
        }
    }

    /// An order of `0..count`. A random one begins with the thing `row`, and draws the rest from `seed`.
    pub fn row(&self, count: usize, square: usize, row: usize, seed: u64) -> Vec<usize> {
        let row = square % self.squares(count) * count + row % count;
        match self {
            Self::Latin => williams_row(count, row),
            Self::Permutations => permutation(count, row),
            Self::Random => {
                let mut order = seed::shuffled(seed, "order", count);
                order.sort_by_key(|&thing| thing != row);
                order
            }
            Self::Fixed | Self::File(_) => (0..count).collect(),
        }
    }
}

/// Williams's square: 0, 1, n-1, 2, n-2, ..., shifted by the row. Odd sizes need its mirror too.
fn williams_row(count: usize, row: usize) -> Vec<usize> {
    let first = |place: usize| if place % 2 == 1 { place.div_ceil(2) } else { count - place / 2 };
    let mut order: Vec<_> = (0..count).map(|place| (first(place) + row) % count).collect();
    if row >= count {
        order.reverse();
    }
    order
}

/// Each run of `count` rows is one order's rotations, which make a Latin square.
fn permutation(count: usize, row: usize) -> Vec<usize> {
    let (mut rest, mut left): (Vec<_>, _) = ((1..count).collect(), row / count);
    let mut order = vec![0];
    while !rest.is_empty() {
        let choices = rest.len();
        order.push(rest.remove(left % choices));
        left /= choices;
    }
    order.iter().map(|thing| (thing + row) % count).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn f12_a_latin_square_balances_positions_and_neighbours() {
        for count in 2..=8 {
            let rows = Counterbalancing::Latin.squares(count) * count;
            assert_eq!(rows, if count % 2 == 0 { count } else { 2 * count });
            let mut positions = BTreeMap::new();
            let mut neighbours = BTreeMap::new();
            for order in (0..rows).map(|row| Counterbalancing::Latin.row(count, row / count, row, 0)) {
                order.iter().enumerate().for_each(|(place, &thing)| *positions.entry((place, thing)).or_insert(0) += 1);
                order.windows(2).for_each(|pair| *neighbours.entry((pair[0], pair[1])).or_insert(0) += 1);
            }
            assert_eq!((positions.len(), neighbours.len()), (count * count, count * (count - 1)));
            assert!(positions.values().chain(neighbours.values()).all(|&seen| seen == rows / count), "{count}");
        }
    }

    #[test]
    fn permutations_are_all_there_once() {
        for (count, expected) in [(1, 1), (2, 2), (3, 6), (4, 24), (5, 120)] {
            let rows = 0..Counterbalancing::Permutations.squares(count) * count;
            let orders: BTreeSet<_> =
                rows.map(|row| Counterbalancing::Permutations.row(count, row / count, row, 0)).collect();
            assert_eq!(orders.len(), expected);
            assert!(orders.iter().all(|order| order.iter().copied().collect::<BTreeSet<_>>().into_iter().eq(0..count)));
        }
    }
}

//! A user's walk, read from a CSV file.

use anyhow::Result;
use glam::Vec2;

use crate::source::{Source, Table};
use crate::space::Placement;

pub const LONGEST_S: f64 = 86_400.0;

pub struct Track {
    /// Never empty, and in order of time.
    rows: Vec<(f64, Placement)>,
}

impl Track {
    pub fn read(source: &Source) -> Result<Self> {
        let table = Table::read(source, ["time_s", "x", "z", "heading_deg"])?;
        let mut rows: Vec<(f64, Placement)> = Vec::new();
        for row in &table.rows {
            let number = |column| table.number(row, column);
            let (time_s, position) = (number(0)?, Vec2::new(number(1)? as f32, number(2)? as f32));
            if !(0.0..=LONGEST_S).contains(&time_s) {
                return Err(
                    table.error(row, format!("`time_s` is {time_s}. Give seconds from the start, up to {LONGEST_S}"))
                );
            }
            if let Some((before_s, _)) = rows.last().filter(|(before_s, _)| time_s < *before_s) {
                return Err(
                    table.error(row, format!("`time_s` goes back from {before_s} to {time_s}. Sort the rows by time"))
                );
            }
            if position.abs().max_element() > 1000.0 {
                return Err(table.error(row, "this position is over 1000 m out. Give `x` and `z` in metres"));
            }
            rows.push((time_s, Placement { position, heading_rad: (number(3)? % 360.0).to_radians() as f32 }));
        }
        Ok(Self { rows })
    }

    pub fn end_s(&self) -> f64 {
        self.rows[self.rows.len() - 1].0
    }

    /// Linear between rows; the first and last poses are held.
    pub fn at(&self, time_s: f64) -> Placement {
        let later = self.rows.partition_point(|(row_s, _)| *row_s <= time_s);
        let (from_s, from) = &self.rows[later.saturating_sub(1)];
        match self.rows.get(later) {
            Some((to_s, to)) if later > 0 => from.lerp(to, ((time_s - from_s) / (to_s - from_s)) as f32),
            _ => *from,
        }
    }
}

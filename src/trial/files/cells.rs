//! Takes the cells of a row of motion from left to right.

use std::fmt::Display;

use anyhow::Result;
use glam::{Quat, Vec2, Vec3};

use assets::source::{Row, Table};
use base::clock::TICK_HZ;
use base::space::{Placement, Pose};

pub const LONGEST_S: f64 = 86_400.0;

pub struct Cells<'a, const N: usize> {
    table: &'a Table<N>,
    row: &'a Row<N>,
    next: usize,
}

impl<'a, const N: usize> Cells<'a, N> {
    pub fn new(table: &'a Table<N>, row: &'a Row<N>) -> Self {
        Self { table, row, next: 0 }
    }

    pub fn error(&self, message: impl Display) -> anyhow::Error {
        self.table.error(self.row, message)
    }

    fn advance(&mut self, count: usize) -> usize {
        self.next += count;
        self.next - count
    }

    pub fn text(&mut self) -> &'a str {
        &self.row.cells[self.advance(1)]
    }

    pub fn number(&mut self) -> Result<f64> {
        self.table.number(self.row, self.advance(1))
    }

    /// None unless each of the next cells has one.
    pub fn numbers<const COUNT: usize>(&mut self) -> Result<Option<[f32; COUNT]>> {
        let (first, mut numbers) = (self.advance(COUNT), [0.0; COUNT]);
        if self.row.cells[first..self.next].iter().any(String::is_empty) {
            return Ok(None);
        }
        for (column, number) in (first..).zip(&mut numbers) {
            *number = self.table.number(self.row, column)?.clamp(-1e6, 1e6) as f32;
        }
        Ok(Some(numbers))
    }

    pub fn flag(&mut self) -> Result<bool> {
        self.flag_or(false)
    }

    pub fn flag_or(&mut self, if_empty: bool) -> Result<bool> {
        match self.text() {
            "" => Ok(if_empty),
            cell if cell == "1" || cell.eq_ignore_ascii_case("true") => Ok(true),
            cell if cell == "0" || cell.eq_ignore_ascii_case("false") => Ok(false),
            cell => match self.table.number(self.row, self.next - 1) {
                Ok(number @ (0.0 | 1.0)) => Ok(number == 1.0),
                _ => Err(self.error(format!("`{}` is `{cell}`. Write 0 or 1", self.table.column(self.next - 1)))),
            },
        }
    }

    /// A time that is not before `before_s`.
    pub fn time_s(&mut self, before_s: f64) -> Result<f64> {
        let time_s = self.number()?;
        if !(0.0..=LONGEST_S).contains(&time_s) {
            return Err(self.error(format!("`time_s` is {time_s}. Give seconds from the start, up to {LONGEST_S}")));
        }
        if time_s < before_s {
            let before_s = (before_s * 1e3).round() / 1e3;
            return Err(self.error(format!("`time_s` goes back from {before_s} to {time_s}. Sort the rows by time")));
        }
        Ok(time_s)
    }

    /// The tick of `time_s`, for rows in any order.
    pub fn tick(&mut self) -> Result<u64> {
        Ok((self.time_s(0.0)? * TICK_HZ as f64).round() as u64)
    }

    /// From `x`, `z` and `heading_deg`.
    pub fn place(&mut self) -> Result<Placement> {
        let position = Vec2::new(self.number()? as f32, self.number()? as f32);
        if position.abs().max_element() > 1000.0 {
            return Err(self.error("this position is over 1000 m out. Give `x` and `z` in metres"));
        }
        Ok(Placement { position, heading_rad: (self.number()? % 360.0).to_radians() as f32 })
    }

    pub fn rotation(&self, parts: [f32; 4]) -> Result<Quat> {
        let rotation = Some(Quat::from_array(parts)).filter(|it| (it.length() - 1.0).abs() < 0.1).map(Quat::normalize);
        rotation.ok_or_else(|| self.error("a quaternion here is not of length 1. Mend it, or empty its cells"))
    }

    /// From a position and a quaternion, if they are there.
    pub fn pose(&mut self) -> Result<Option<Pose>> {
        let Some([x, y, z, turn @ ..]) = self.numbers::<7>()? else { return Ok(None) };
        Ok(Some(Pose { position: Vec3::new(x, y, z), rotation: self.rotation(turn)? }))
    }
}

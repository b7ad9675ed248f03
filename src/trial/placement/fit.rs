//! From participants' placements to a model (sections 4.1 and 4.3).

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use glam::Vec2;

use super::bisquare::{Regression, regress};
use super::{GuideSpot, PlacementMethod};
use base::space::{direction, heading, wrap};
use scene::parameters::guide_model::{Curves, GuideModel, Offset, Side, Sides, orientation_terms, position_terms};

/// Twice the terms of Eq. 3, or no outlier could be told from the rest.
const FEWEST: usize = 12;
/// Distances that round to the same multiple of this count as one.
const DISTANCE_STEP_M: f32 = 0.5;

pub struct Fit {
    pub model: GuideModel,
    /// A line for each part: what it rests on.
    pub report: Vec<String>,
    pub warnings: Vec<String>,
}

fn mean_heading_rad(placements: &[&GuideSpot]) -> f32 {
    heading(placements.iter().map(|placed| direction(placed.heading_deg.to_radians())).sum())
}

fn curves(placements: &[&GuideSpot]) -> Option<(Curves, String)> {
    let steps: BTreeSet<_> = placements.iter().map(|it| (it.distance_m / DISTANCE_STEP_M).round() as i32).collect();
    if placements.len() < FEWEST || steps.len() < 3 {
        return None;
    }
    let along = |axis: fn(&GuideSpot) -> f32| {
        let row = |placed: &&GuideSpot| (position_terms(placed.distance_m).map(f64::from), f64::from(axis(placed)));
        regress(&placements.iter().map(row).collect::<Vec<_>>())
    };
    let (x, z) = (along(|placed| placed.x)?, along(|placed| placed.z)?); // Eq. 1, 2
    // A stray position would bend Θ to pass through it, and so escape its own weight.
    let is_kept = |index: &usize| x.weights[*index] > 0.0 && z.weights[*index] > 0.0;
    let kept: Vec<_> = (0..placements.len()).filter(is_kept).map(|index| placements[index]).collect();
    let usual_rad = mean_heading_rad(&kept);
    let row = |placed: &&GuideSpot| {
        let theta_rad = usual_rad + wrap(placed.heading_deg.to_radians() - usual_rad);
        (orientation_terms(placed.position()).map(f64::from), f64::from(theta_rad))
    };
    let theta = regress(&kept.iter().map(row).collect::<Vec<_>>())?; // Eq. 3
    let outliers = placements.len() - theta.weights.iter().filter(|&&weight| weight > 0.0).count();
    let line = format!(
        "{} placements, {outliers} of them outliers; scatter {:.2} m in x, {:.2} m in z and {:.1}° in heading",
        placements.len(),
        x.scale,
        z.scale,
        theta.scale.to_degrees()
    );
    Some((Curves { x: single(&x), z: single(&z), theta: single(&theta) }, line))
}

fn single<const N: usize>(regression: &Regression<N>) -> [f32; N] {
    regression.coefficients.map(|coefficient| coefficient as f32)
}

/// The paper takes the mean.
fn offset(placements: &[&GuideSpot]) -> Option<(Offset, String)> {
    let count = Some(placements.len()).filter(|&count| count > 0)?;
    let Vec2 { x, y: z } = placements.iter().map(|placed| placed.position()).sum::<Vec2>() / count as f32;
    let heading_deg = mean_heading_rad(placements).to_degrees();
    Some((Offset { x, z, heading_deg }, format!("the mean of {count} placements")))
}

fn mirrored_curves(Curves { x, z, theta: [xx, zz, xz, by_x, by_z, constant] }: Curves) -> Curves {
    Curves { x: x.map(|term| -term), z, theta: [-xx, -zz, xz, by_x, -by_z, -constant] }
}

fn mirrored_offset(Offset { x, z, heading_deg }: Offset) -> Offset {
    Offset { x: -x, z, heading_deg: -heading_deg }
}

impl Fit {
    /// A side with too few placements mirrors the other, as the paper found them symmetric (section 4.4).
    fn sides<T: Copy>(
        &mut self,
        placements: &[GuideSpot],
        purpose: PlacementMethod,
        fit: fn(&[&GuideSpot]) -> Option<(T, String)>,
        mirrored: fn(T) -> T,
    ) -> Option<Sides<T>> {
        let name = purpose.name();
        let [left, right] = Side::BOTH.map(|side| {
            let is_meant = |placed: &&GuideSpot| placed.method == purpose && Side::of(placed.position()) == side;
            let (part, line) = fit(&placements.iter().filter(is_meant).collect::<Vec<_>>())?;
            self.report.push(format!("{name}, {}: {line}", side.name()));
            Some(part)
        });
        let sides = Sides { left: left.or(right.map(mirrored))?, right: right.or(left.map(mirrored))? };
        let lacking = Side::BOTH.into_iter().zip([left, right]).filter(|(_, part)| part.is_none());
        self.warnings.extend(lacking.map(|(side, _)| {
            format!("{name} has too few placements on the {}, so that side mirrors the other", side.name())
        }));
        Some(sides)
    }

    pub fn of(placements: &[GuideSpot]) -> Result<Self> {
        let mut fit = Self { model: GuideModel::default(), report: Vec::new(), warnings: Vec::new() };
        let Some(paval) = fit.sides(placements, PlacementMethod::Paval, curves, mirrored_curves) else {
            bail!(
                "there are too few placements to fit. One side needs {FEWEST} or more, at different spots, from three \
                 distances {DISTANCE_STEP_M} m apart. Run more participants"
            );
        };
        let [frt, fru] = [PlacementMethod::Frt, PlacementMethod::Fru].map(|purpose| {
            let sides = fit.sides(placements, purpose, offset, mirrored_offset);
            let name = purpose.name();
            fit.warnings
                .extend(sides.is_none().then(|| format!("{name} has no placements, and keeps its usual spots")));
            sides
        });
        fit.model = GuideModel { paval, frt: frt.unwrap_or(fit.model.frt), fru: fru.unwrap_or(fit.model.fru) };
        if let Err(problem) = fit.model.check() {
            bail!(
                "the fit runs wild: in `{}`, {}. Check that the placements are in metres",
                problem.key,
                problem.message
            );
        }
        Ok(fit)
    }

    /// The file that a scene names as its guide's `fit`.
    pub fn text(&self) -> String {
        let notes = self.report.iter().chain(&self.warnings).map(|line| format!("# {line}\n"));
        let list = |values: &[f32]| values.iter().map(|value| format!("{value:.6}")).collect::<Vec<_>>().join(", ");
        let curves = Side::BOTH.map(|side| {
            let (Curves { x, z, theta }, name) = (&self.model.paval[side], side.name());
            format!("\n[paval.{name}]\nx = [{}]\nz = [{}]\ntheta = [{}]\n", list(x), list(z), list(theta))
        });
        let offsets = [("frt", self.model.frt), ("fru", self.model.fru)].map(|(method, sides)| {
            let lines = Side::BOTH.map(|side| {
                let Offset { x, z, heading_deg } = sides[side];
                format!("{} = {{ x = {x:.4}, z = {z:.4}, heading_deg = {heading_deg:.2} }}\n", side.name())
            });
            format!("\n[{method}]\n{}", lines.concat())
        });
        notes.chain(curves).chain(offsets).collect()
    }
}

//! What moves besides people, from `vehicles.csv` and `items.csv`.

use std::collections::BTreeMap;

use anyhow::Result;

use super::series::Series;
use crate::files::cells::Cells;
use crate::files::columns::items::{ITEM, POSE};
use crate::files::columns::vehicles::{DRIVEN, VEHICLE};
use crate::files::columns::{PLACE, SPEED, TIME, joined};
use assets::model::ModelInstance;
use assets::source::{Source, Table};
use base::space::{Placement, Pose};
use scene::{Lane, Scene, VehicleModel};
use sim::traffic::Vehicle;

struct VehicleRow {
    place: Placement,
    speed_mps: f32,
    driven_m: f32,
}

/// By their numbers.
#[derive(Default)]
pub struct Vehicles(BTreeMap<u64, (VehicleModel, Series<VehicleRow>)>);

impl Vehicles {
    pub fn read(source: &Source, scene: &Scene) -> Result<Self> {
        let mut vehicles = BTreeMap::new();
        let columns = joined::<8>(&[&TIME, &VEHICLE, &PLACE, &SPEED, &DRIVEN]);
        Table::stream(source, columns, 0, |table, row| {
            let mut cells = Cells::new(table, &row);
            let (tick, number, model) = (cells.tick()?, cells.number()? as u64, cells.text().trim_start_matches('\''));
            let make = scene.lanes.iter().flat_map(Lane::all_vehicle_models).find(|make| make.shape.name == model);
            let help = "Is it the one that was run?";
            let make = make.ok_or_else(|| cells.error(format!("the scene has no vehicle `{model}`. {help}")))?;
            let drive = VehicleRow {
                place: cells.place()?,
                speed_mps: cells.number()? as f32,
                driven_m: cells.number()? as f32,
            };
            vehicles.entry(number).or_insert_with(|| (make.clone(), Series::default())).1.push(tick, drive);
            Ok(())
        })?;
        vehicles.values_mut().for_each(|(_, drives)| drives.sort());
        Ok(Self(vehicles))
    }

    pub fn at(&self, tick: u64) -> Vec<Vehicle> {
        let vehicle = |(&number, (make, drives)): (&u64, &(VehicleModel, Series<VehicleRow>))| {
            let at = |tick| {
                drives.between(tick).map(|it| {
                    let driven_m = it.from.driven_m + (it.to.driven_m - it.from.driven_m) * it.share;
                    (it.from.place.lerp(&it.to.place, it.share), driven_m)
                })
            };
            let now = at(tick)?;
            let before = at(tick.saturating_sub(1)).unwrap_or(now);
            Some(Vehicle::recorded(number, make.clone(), [before, now], drives.latest(tick)?.speed_mps))
        };
        self.0.iter().filter_map(vehicle).collect()
    }
}

/// By their indices in the scene. One without a row stands where the scene has it.
#[derive(Default)]
pub struct Items(BTreeMap<usize, Series<Pose>>);

impl Items {
    pub fn read(source: &Source, scene: &Scene) -> Result<Self> {
        let mut items: BTreeMap<_, Series<_>> = BTreeMap::new();
        Table::stream(source, joined::<9>(&[&TIME, &ITEM, &POSE]), 0, |table, row| {
            let mut cells = Cells::new(table, &row);
            let (tick, id) = (cells.tick()?, cells.text());
            let index = scene.items.iter().position(|item| item.id == id);
            let index = index
                .ok_or_else(|| cells.error(format!("the scene has no item `{id}`. Is it the one that was run?")))?;
            let pose =
                cells.pose()?.ok_or_else(|| cells.error("a cell of the pose is empty. Fill it, or remove the row"))?;
            items.entry(index).or_default().push(tick, pose);
            Ok(())
        })?;
        items.values_mut().for_each(Series::sort);
        Ok(Self(items))
    }

    pub fn at(&self, tick: u64, scene: &Scene) -> Vec<ModelInstance> {
        let moved = |index| self.0.get(&index)?.latest(tick).copied();
        let items = scene.items.iter().enumerate();
        items
            .map(|(index, item)| ModelInstance::new(&item.shape, moved(index).unwrap_or(item.pose()).matrix()))
            .collect()
    }
}

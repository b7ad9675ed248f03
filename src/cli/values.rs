//! Parsers for the values of flags.

use glam::{Vec2, Vec3};

pub fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or(format!("give a number from {least} to {most}"))
    }
}

fn several<const N: usize>(text: &str, between: char, least: f64, most: f64) -> Option<[f64; N]> {
    let numbers: Result<Vec<_>, _> = text.to_lowercase().split(between).map(within(least, most)).collect();
    numbers.ok()?.try_into().ok()
}

pub fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = several(text, 'x', 1.0, 8192.0).filter(|sides| sides.iter().all(|side| side.fract() == 0.0));
    sides
        .map(|sides| sides.map(|side| side as u32))
        .ok_or("give width and height in pixels, each up to 8192, as in 1280x720")
}

pub fn area(text: &str) -> Result<Vec2, &'static str> {
    several(text, 'x', 0.1, 100.0)
        .map(|sides| sides.map(|side| side as f32).into())
        .ok_or("give width and depth in metres, as in 3.8x3.8")
}

pub fn point(text: &str) -> Result<Vec3, &'static str> {
    several(text, ',', -1000.0, 1000.0)
        .map(|parts| parts.map(|part| part as f32).into())
        .ok_or("give x, height and z in metres, as in 0,1.6,-2")
}

//! Diverging bars: the share of answers at each point of a scale, spreading from its middle.

use maud::html;

use super::{Drawing, INK, MUTED, RowGroup, RowLayout, WIDTH, label, px};

const NEUTRAL: [f64; 3] = [214.0, 217.0, 221.0];
/// The palest and the darkest of each side.
const LOW: [[f64; 3]; 2] = [[253.0, 224.0, 182.0], [166.0, 74.0, 6.0]];
const HIGH: [[f64; 3]; 2] = [[205.0, 228.0, 242.0], [16.0, 78.0, 139.0]];

/// The fill of a point's segment, and the ink that shows on it.
fn colours(codes: &[f64], centre: f64, code: f64) -> (String, &'static str) {
    let side = codes.iter().filter(|&&other| (other - centre) * (code - centre) > 0.0);
    let nearer = side.clone().filter(|&&other| (other - centre).abs() < (code - centre).abs()).count();
    let depth = (nearer as f64 + 0.4) / (side.count() as f64 - 0.6).max(0.6);
    let [pale, dark] = if code == centre {
        [NEUTRAL; 2]
    } else if code < centre {
        LOW
    } else {
        HIGH
    };
    let [r, g, b] = [0, 1, 2].map(|channel| (pale[channel] + depth * (dark[channel] - pale[channel])) as u8);
    (format!("#{r:02x}{g:02x}{b:02x}"), if depth > 0.6 && code != centre { "white" } else { INK })
}

/// The share of `values` that is drawn left of the centre. Those at it are split evenly.
fn below(values: &[f64], centre: f64) -> f64 {
    let weight = |&value: &f64| if value == centre { 0.5 } else { f64::from(value < centre) };
    values.iter().map(weight).sum::<f64>() / values.len() as f64
}

pub fn draw(groups: &[RowGroup], codes: &[f64], centre: f64, ends: &[String; 2]) -> Drawing {
    let rows = RowLayout::new(groups);
    let widest = rows.placed.iter().map(|(.., values)| 0.5 + (below(values, centre) - 0.5).abs()).fold(0.0, f64::max);
    let quarters = (4.0 * widest).ceil() as i32;
    let span = RowLayout::RIGHT - rows.left;
    let middle = rows.left.midpoint(RowLayout::RIGHT);
    let whole = span * 2.0 / f64::from(quarters);
    let mut segments = Vec::new();
    for &(y, _, values) in &rows.placed {
        let mut x = middle - whole * below(values, centre);
        for &code in codes {
            let count = values.iter().filter(|&&value| value == code).count();
            let width = whole * count as f64 / values.len() as f64;
            segments.extend((count > 0).then_some((x, y, width, code, count)));
            x += width;
        }
    }
    let key_y = rows.bottom + 38.0;
    let pitch = (span - 18.0) / (codes.len() - 1) as f64;
    let body = html! {
        (rows.labels)
        @for quarter in -quarters..=quarters {
            (rows.tick(middle + whole * f64::from(quarter) / 4.0, &format!("{}%", 25 * quarter.abs())))
        }
        (rows.rule(middle, MUTED))
        @for (x, y, width, code, count) in segments {
            @let (fill, ink) = colours(codes, centre, code);
            rect x=(px(x)) y=(px(y - 8.0)) width=(px(width)) height="16" fill=(fill) stroke="white" stroke-width="0.5" {
                title { (count) " answered " (code) }
            }
            @if width > 4.0 + 6.0 * count.to_string().len() as f64 {
                g font-size="10" { (label([x + width / 2.0, y - 0.5], "middle", ink, &count.to_string())) }
            }
        }
        @for (index, &code) in codes.iter().enumerate() {
            @let (x, (fill, ink)) = (rows.left + 9.0 + pitch * index as f64, colours(codes, centre, code));
            circle cx=(px(x)) cy=(px(key_y)) r="9" fill=(fill) {}
            g font-size="11" { (label([x, key_y], "middle", ink, &code.to_string())) }
        }
        (label([WIDTH - 2.0, key_y], "end", MUTED, "answer"))
        (rows.ends(key_y + 19.0, ends))
    };
    Drawing { size: [WIDTH, key_y + 30.0], body }
}

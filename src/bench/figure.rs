//! The ATOM paper's Figure 5, from our own runs.

use anyhow::Result;
use plotters::prelude::*;

use super::noise::{Cues, NOISES, Panel, RATIONALITIES, mean_s};

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLORS: [RGBColor; 5] =
    [RGBColor(0, 0, 0), RGBColor(0, 114, 178), RGBColor(0, 158, 115), RGBColor(230, 159, 0), RGBColor(204, 121, 167)];

pub fn svg(panels: &[Panel; 3]) -> Result<String> {
    let mut text = String::new();
    let page = SVGBackend::with_string(&mut text, (1200, 400)).into_drawing_area();
    page.fill(&WHITE)?;
    let times_s = panels.iter().flat_map(|panel| panel.times_s.iter().flatten().filter_map(|times_s| mean_s(times_s)));
    let longest_s = times_s.fold(1.0, f64::max).ceil();
    for (panel, area) in panels.iter().zip(page.split_evenly((1, 3))) {
        let (caption, cue) = match panel.cues {
            Cues::Gaze => ("(A) Gaze only", "Gaze"),
            Cues::Motion => ("(B) Motion only", "Motion"),
            Cues::Both => ("(C) Both, with gaze fixed", "Motion"),
        };
        let mut builder = ChartBuilder::on(&area);
        builder.caption(caption, ("sans-serif", 20)).margin(14).x_label_area_size(44).y_label_area_size(48);
        let mut chart = builder.build_cartesian_2d(0.0..0.21f32, 0.0..longest_s)?;
        (chart.configure_mesh().max_light_lines(0).x_labels(5).label_style(("sans-serif", 15)))
            .x_desc(format!("{cue} rationality"))
            .y_desc("Inference time (s)")
            .draw()?;
        for ((noise, row), color) in NOISES.iter().zip(&panel.times_s).zip(COLORS) {
            let points = RATIONALITIES.iter().zip(row).filter_map(|(&x, times_s)| Some((x, mean_s(times_s)?)));
            let (style, never) = (color.filled().stroke_width(2), points.clone().next().is_none());
            (chart.draw_series(LineSeries::new(points, style).point_size(3))?)
                .label(format!("{cue} noise {noise}{}", if never { ": never" } else { "" }))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], style));
        }
        let corner =
            if panel.cues == Cues::Motion { SeriesLabelPosition::LowerLeft } else { SeriesLabelPosition::UpperRight };
        chart
            .configure_series_labels()
            .position(corner)
            .label_font(("sans-serif", 15))
            .background_style(WHITE)
            .draw()?;
    }
    page.present()?;
    drop(page);
    Ok(text)
}

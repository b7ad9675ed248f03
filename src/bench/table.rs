//! A benchmark's figures, for people and for scripts.

pub struct Table {
    /// Starts each metric's name.
    pub id: &'static str,
    pub title: String,
    pub keys: &'static [&'static str],
    pub columns: &'static [&'static str],
    /// Each row's keys, and a figure for each column. None is a figure that does not exist.
    pub rows: Vec<(Vec<String>, Vec<Option<f64>>)>,
}

impl Table {
    pub fn new(id: &'static str, title: &str, keys: &'static [&'static str], columns: &'static [&'static str]) -> Self {
        Self { id, title: title.into(), keys, columns, rows: Vec::new() }
    }

    pub fn add(&mut self, keys: &[&str], figures: impl Into<Vec<Option<f64>>>) {
        self.rows.push((keys.iter().map(|&key| key.into()).collect(), figures.into()));
    }

    /// Named as in `lifelike.crosswalk.joint.detected_s`.
    pub fn metrics(&self) -> impl Iterator<Item = (String, f64)> {
        self.rows.iter().flat_map(move |(keys, figures)| {
            let named = self.columns.iter().zip(figures);
            named.filter_map(move |(column, figure)| {
                Some((format!("{}.{}.{column}", self.id, keys.join(".")), (*figure)?))
            })
        })
    }

    pub fn text(&self) -> String {
        let header = self.keys.iter().chain(self.columns).map(|&name| name.to_owned()).collect();
        let figure = |figure: &Option<f64>| figure.map_or("-".into(), |value| format!("{value:.2}"));
        let body =
            self.rows.iter().map(|(keys, figures)| keys.iter().cloned().chain(figures.iter().map(figure)).collect());
        let lines: Vec<Vec<String>> = [header].into_iter().chain(body).collect();
        let padded = |(column, cell): (usize, &String)| {
            let width = lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
            if column < self.keys.len() { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        let lines = lines.iter().map(|line| line.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ") + "\n");
        format!("{}\n{}", self.title, lines.collect::<String>())
    }
}

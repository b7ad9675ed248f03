//! Figures published by Narang, Best and Manocha.

/// Table 2, for PedVR and then ATOM: agents with a false inference; the least, most, mean and standard
/// deviation of their longest false intervals; and the detection time, which was also the settled time.
pub const TABLE_2: [(&str, [[f64; 6]; 2]); 4] = [
    ("standing-agents", [[10.0, 4.208, 7.849, 5.627, 1.477, 7.355], [1.0, 0.243, 0.243, 0.243, 0.0, 4.243]]),
    ("crossing-flow", [[6.0, 2.255, 2.560, 2.419, 0.105, 3.665], [1.0, 0.738, 0.738, 0.738, 0.0, 3.783]]),
    ("antipodal-circle", [[6.0, 1.535, 3.087, 2.481, 0.478, 4.255], [3.0, 0.936, 3.160, 2.419, 1.048, 3.472]]),
    ("crosswalk", [[13.0, 2.516, 7.679, 4.376, 2.103, 14.315], [8.0, 0.075, 7.238, 3.154, 2.315, 12.567]]),
];

/// Section 5.3: the mean inference time from gaze, from motion, and from both.
pub const INFERENCE_S: [f64; 3] = [1.2324, 6.453, 4.333];

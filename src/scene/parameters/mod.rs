//! Every model's parameters, as a scene file sets them. The models themselves are in `sim`.

pub mod annealing;
pub mod atom;
pub mod attention;
pub mod company;
pub mod dogmate;
pub mod fru;
pub mod guide_model;
pub mod intent;
pub mod interest;
pub mod joint;
pub mod method;
pub mod moving;
pub mod needs;
pub mod paval;
pub mod pedvr;
pub mod response;
pub mod strategy;
pub mod walking;

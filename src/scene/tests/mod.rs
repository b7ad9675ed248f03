mod commentaries;
mod light;
mod models;

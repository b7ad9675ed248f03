mod commentaries;
mod light;
mod models;
mod rules;

mod company;
mod model;

struct Call {
    @builtin(vertex_index) vertex: u32,
    @builtin(view_index) eye: u32,
}

fn eye_of(call: Call) -> u32 {
    return call.eye;
}

struct Call {
    @builtin(vertex_index) vertex: u32,
}

fn eye_of(call: Call) -> u32 {
    return 0u;
}

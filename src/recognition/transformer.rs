//! The layers that Whisper and BERT are both made of, on rten's kernels. A row is one step of a sequence.

use std::ops::Range;

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::{Layout, NdTensorView};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

type View<'a> = NdTensorView<'a, f32, 2>;

#[derive(Clone, Default)]
pub struct Matrix {
    /// Row after row.
    pub values: Vec<f32>,
    pub width: usize,
}

impl Matrix {
    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn rows(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        Self { values: indices.into_iter().flat_map(|index| self.row(index)).copied().collect(), width: self.width }
    }

    pub fn add(&mut self, other: &Self) {
        for (value, other) in self.values.iter_mut().zip(&other.values) {
            *value += other;
        }
    }

    pub fn gelu(mut self) -> Self {
        Gelu {}.map_mut(&mut self.values);
        self
    }

    fn part(&self, rows: Range<usize>, columns: Range<usize>) -> View<'_> {
        let values = &self.values[rows.start * self.width + columns.start..];
        View::from_slice_with_strides([rows.len(), columns.len()], values, [self.width, 1]).expect("it lies inside")
    }

    fn whole(&self) -> View<'_> {
        self.part(0..self.height(), 0..self.width)
    }
}

fn product(left: View, right: View, scale: f32, bias: Option<&[f32]>) -> Matrix {
    let (height, width) = (left.size(0), right.size(1));
    let mut values = vec![0.0; height * width];
    let options = GemmOptions { alpha: scale, bias: bias.map(BiasVector::Row), ..GemmOptions::default() };
    GemmExecutor::<f32>::new()
        .gemm(&mut values, GemmInputA::Unpacked(left), GemmInputB::Unpacked(right), options)
        .expect("a model that has passed its checksum has the right shapes");
    Matrix { values, width }
}

pub struct Linear {
    /// A row for each output.
    pub weights: Matrix,
    pub bias: Option<Vec<f32>>,
}

impl Linear {
    pub fn of(&self, input: &Matrix) -> Matrix {
        product(input.whole(), self.weights.whole().transposed(), 1.0, self.bias.as_deref())
    }
}

pub struct LayerNorm {
    pub scale: Vec<f32>,
    pub bias: Vec<f32>,
    pub epsilon: f32,
}

impl LayerNorm {
    pub fn of(&self, input: &Matrix) -> Matrix {
        let mut output = input.clone();
        for row in output.values.chunks_mut(input.width) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
        output
    }
}

pub struct FeedForward {
    pub up: Linear,
    pub down: Linear,
}

impl FeedForward {
    pub fn of(&self, input: &Matrix) -> Matrix {
        self.down.of(&self.up.of(input).gelu())
    }
}

/// The steps that can be attended to.
#[derive(Default)]
pub struct Memory {
    keys: Matrix,
    values: Matrix,
}

impl Memory {
    pub fn len(&self) -> usize {
        self.keys.values.len() / self.keys.width.max(1)
    }

    pub fn extend(&mut self, later: Self) {
        for (own, later) in [(&mut self.keys, later.keys), (&mut self.values, later.values)] {
            own.values.extend(later.values);
            own.width = later.width;
        }
    }
}

/// Some rows of the input, and the steps of the memory that they attend to.
pub type Span = (Range<usize>, Range<usize>);

pub struct Attention {
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    pub output: Linear,
    pub head_width: usize,
}

impl Attention {
    pub fn memory_of(&self, input: &Matrix) -> Memory {
        Memory { keys: self.key.of(input), values: self.value.of(input) }
    }

    pub fn of(&self, input: &Matrix, memory: &Memory, spans: &[Span]) -> Matrix {
        let (queries, scale) = (self.query.of(input), (self.head_width as f32).sqrt().recip());
        let mut mixed = Matrix { values: vec![0.0; queries.values.len()], width: queries.width };
        for head in (0..queries.width).step_by(self.head_width).map(|start| start..start + self.head_width) {
            for (rows, steps) in spans {
                let keys = memory.keys.part(steps.clone(), head.clone());
                let keys = keys.transposed();
                let mut shares = product(queries.part(rows.clone(), head.clone()), keys, scale, None);
                for row in shares.values.chunks_mut(steps.len()) {
                    Softmax::new_mut(row).dispatch();
                }
                let taken = product(shares.whole(), memory.values.part(steps.clone(), head.clone()), 1.0, None);
                for (row, taken) in rows.clone().zip(taken.values.chunks(self.head_width)) {
                    mixed.values[row * mixed.width..][head.clone()].copy_from_slice(taken);
                }
            }
        }
        self.output.of(&mixed)
    }
}

/** A matrix in signed bytes with a scale for each row, exactly as `graph/weights.py` in models/train makes it. */
export class QuantizedMatrix {
  readonly levels: Int8Array;
  readonly scales: Float32Array;
  private readonly factors: Float64Array;
  private readonly isProduct: boolean;

  constructor({ shape: [rows, columns], form, outliers }: MatrixLayout) {
    this.levels = new Int8Array(rows * columns);
    this.scales = new Float32Array(rows);
    this.factors = new Float64Array(columns).fill(1);
    for (const [column, factor] of outliers) this.factors[column] = factor;
    this.isProduct = form === "product";
  }

  /** `values` are whole rows, and `first` is the index of the first value in the matrix. */
  set(first: number, values: Float32Array): void {
    const { levels, scales, factors, isProduct } = this;
    const columns = factors.length;
    const [rowStep, columnStep] = isProduct ? [1, scales.length] : [columns, 1];
    for (let start = 0; start < values.length; start += columns) {
      const row = (first + start) / columns;
      let largest = 0;
      for (let column = 0; column < columns; column++) {
        const size = Math.abs(values[start + column] * factors[column]);
        if (size > largest) largest = size;
      }
      scales[row] = largest / (isProduct ? LARGEST_IN_PRODUCT : LARGEST_IN_TABLE);
      const inverse = scales[row] > 0 ? 1 / scales[row] : 0;
      for (let column = 0, at = row * rowStep; column < columns; column++, at += columnStep) {
        levels[at] = Math.floor(values[start + column] * factors[column] * inverse + 0.5);
      }
    }
  }
}

interface MatrixLayout {
  shape: number[];
  /** A `product`'s matrix is stored transposed, as the runtime multiplies by it. */
  form: string;
  /** Columns that are stored multiplied by a factor, since the graph divides its input by the same. */
  outliers: [column: number, factor: number][];
}

const LARGEST_IN_TABLE = 127;
/** AVX2 adds two products of bytes in 16 bits. With weights of 7 bits the sum cannot saturate. */
const LARGEST_IN_PRODUCT = 63;

// A number to divide by. For 32-bit indices, `magic` and `shift` turn the division into a multiply.
// Both the host and kernels include this, each with its own index_t.
typedef struct {
  index_t value, magic, shift;
} Divisor;

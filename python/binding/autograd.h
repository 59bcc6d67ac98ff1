// Keeps a state from advancing while PyTorch recomputes a checkpointed
// function. That concerns every kind of array, since a NumPy result may become
// a tensor.

#ifndef PHILOX_PYTHON_BINDING_AUTOGRAD_H_
#define PHILOX_PYTHON_BINDING_AUTOGRAD_H_

namespace philox::python {

// Raises a ValueError during such a recomputation. Outside a backward pass it
// runs no Python code, and it never imports PyTorch. Needs the GIL.
void CheckMayAdvance();

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_AUTOGRAD_H_

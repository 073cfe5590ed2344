"""The model-labelled cases for precedents, and what measures against them."""

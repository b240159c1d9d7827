"""Train the mood network on its examples: python bench/bots/train_moods.py"""

import numpy as np

from throwdown.bots import moods
from throwdown.bots.learning import save_weights, softmax

HIDDEN_UNITS = 12
STEPS = 20_000
LEARNING_RATE = 0.3
WEIGHT_DECAY = 2e-4


def main() -> None:
    examples = [
        ([moods.SCORES[letter] for letter in rounds], label)
        for label, row in enumerate(moods.EXAMPLES.values())
        for rounds in row.split()
    ]
    inputs = np.array([scores for scores, _ in examples])
    targets = np.eye(len(moods.MOODS))[[label for _, label in examples]]
    dice = np.random.default_rng(0)
    weights = {
        "hidden": dice.normal(size=(moods.ROUNDS_FELT, HIDDEN_UNITS)),
        "hidden_bias": np.zeros(HIDDEN_UNITS),
        "output": np.zeros((HIDDEN_UNITS, len(moods.MOODS))),
        "output_bias": np.zeros(len(moods.MOODS)),
    }
    for _ in range(STEPS):
        hidden = np.tanh(inputs @ weights["hidden"] + weights["hidden_bias"])
        chances = softmax(hidden @ weights["output"] + weights["output_bias"])
        error = (chances - targets) / len(examples)
        hidden_error = error @ weights["output"].T * (1 - hidden**2)
        gradients = {
            "hidden": inputs.T @ hidden_error,
            "hidden_bias": hidden_error.sum(axis=0),
            "output": hidden.T @ error,
            "output_bias": error.sum(axis=0),
        }
        for name, gradient in gradients.items():
            weights[name] -= LEARNING_RATE * (gradient + WEIGHT_DECAY * weights[name])
    save_weights(moods.WEIGHTS_FILE, weights)
    print(f"wrote {moods.WEIGHTS_FILE}")


if __name__ == "__main__":
    main()

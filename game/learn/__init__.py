"""What the guides teach with: exercises, diagrams of the stock, and the odds. No Django here."""

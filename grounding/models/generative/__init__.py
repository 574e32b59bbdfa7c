"""What the semi-HMM and the Liang baseline share: units, phrases, batches, EM and decoding."""

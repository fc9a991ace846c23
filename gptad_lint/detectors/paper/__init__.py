"""The six detectors of "Detecting Anomalies on Texts using GPT-2". Equation numbers are the paper's."""

"""Twelve solo challenges in order. It is built on `solo`, and goes if that is deleted."""

"""Commands, generated from the analyses' declared inputs."""

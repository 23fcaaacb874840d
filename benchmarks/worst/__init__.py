"""The worst input that each command accepts, at the limit and at a tenth of it."""

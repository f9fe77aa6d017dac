"""Trains a small network, and prints a result that is the same on every run."""

import torch

torch.manual_seed(1)
torch.backends.cudnn.deterministic = True
layers = [torch.nn.Conv2d(1, 4, 3), torch.nn.ReLU(), torch.nn.Flatten(), torch.nn.Linear(144, 2)]
network = torch.nn.Sequential(*layers).cuda()
optimiser = torch.optim.Adam(network.parameters())
images = torch.randn(16, 1, 8, 8, device="cuda")
for _ in range(20):
    optimiser.zero_grad()
    loss = network(images).square().mean()
    loss.backward()
    optimiser.step()
print(loss.item())

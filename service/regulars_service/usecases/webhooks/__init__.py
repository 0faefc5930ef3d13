"""Webhooks, which send a workspace's changes to its CRM."""

"""What covers a level while it stands still: menus, the choice of a skill, and endings."""

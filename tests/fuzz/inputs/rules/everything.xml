<rules version="1"><id path="//*" omitted="" prefix=""/><kind path="//*"/><section name="a" path="/"/></rules>
